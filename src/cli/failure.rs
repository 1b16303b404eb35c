//! Why the command ends badly.

use std::fmt::Display;
use std::io;

use super::text;
use crate::os::describe;
use crate::store;
use crate::zend::{self, Throw, child};

pub type Result<T> = std::result::Result<T, Failure>;

pub enum Failure {
    Message(String),
    /// The whole text.
    Usage(String),
    Php(Throw),
    /// The cause has been printed.
    Reported,
}

impl Failure {
    pub fn new(message: impl Display) -> Self {
        Self::Message(message.to_string())
    }

    pub fn usage(message: impl Display) -> Self {
        Self::Usage(format!("error: {message}\n"))
    }

    pub fn cannot(action: impl Display) -> impl Fn(io::Error) -> Self {
        move |error| Self::new(format!("Cannot {action}: {}", describe(&error)))
    }

    pub fn status(&self) -> u8 {
        if matches!(self, Self::Usage(_)) { 2 } else { 1 }
    }

    /// The error is `exit()`.
    pub fn into_message(self) -> zend::Result<String> {
        Ok(match self {
            Self::Message(message) | Self::Usage(message) => message,
            Self::Php(throw) => explain(throw)?,
            Self::Reported => String::new(),
        })
    }

    /// As it is printed.
    pub fn into_text(self) -> zend::Result<String> {
        let prefix = if matches!(self, Self::Usage(_) | Self::Reported) { "" } else { "mexti: " };
        let lines = text::lines(format!("{prefix}{}", self.into_message()?).as_bytes());
        Ok(lines.into_iter().map(|line| line + "\n").collect())
    }
}

/// A store's message says it all. Any other exception comes with its trace.
fn explain(throw: Throw) -> zend::Result<String> {
    let exception = throw.catch()?;
    let bytes = match exception.class().name().as_str() {
        r"mexti\StoreException" => exception.call("getMessage", &[])?.bytes().unwrap_or_default().into(),
        _ => child::describe(&exception).1,
    };
    Ok(String::from_utf8_lossy(&bytes).into())
}

impl From<Throw> for Failure {
    fn from(throw: Throw) -> Self {
        Self::Php(throw)
    }
}

impl From<store::Error> for Failure {
    fn from(error: store::Error) -> Self {
        Self::new(error)
    }
}
