//! Why a call failed. Each error reads as a cause, to follow "Cannot use …: ".

use std::io::{self, ErrorKind};

use crate::os;

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Error {
    #[error("the server did not answer in time")]
    Timeout,
    /// There is no connection, or it broke. Another try may succeed.
    #[error("{0}")]
    Unreachable(String),
    /// The server has turned the connection away.
    #[error("the server has reached its maximum number of clients")]
    Crowded,
    /// The server's own error. A script's `error_reply('CODE text')` arrives as one.
    #[error("{code} {text}")]
    Refused { code: String, text: String },
    /// Something that only a person can mend, such as a password or a certificate.
    #[error("{0}")]
    Unusable(String),
    /// The answer does not have the type that the caller asked for.
    #[error("its keys hold other data")]
    Unexpected,
}

pub type Result<T> = std::result::Result<T, Error>;

/// An error, and the server that it is about.
#[derive(Clone, Debug, PartialEq)]
pub struct Failure {
    pub error: Error,
    pub server: String,
}

pub type Located<T> = std::result::Result<T, Failure>;

/// A server that says one of these is expected to get over it.
const PASSING: [&str; 6] = ["LOADING", "READONLY", "MASTERDOWN", "CLUSTERDOWN", "TRYAGAIN", "UNBLOCKED"];
/// These pass too, but not within a call.
const SLOW_TO_PASS: [&str; 4] = ["OOM", "BUSY", "MISCONF", "NOREPLICAS"];

impl Error {
    pub(super) fn from_server(code: &str, text: &str) -> Self {
        match code == "ERR" && text.starts_with("max number of clients") {
            true => Self::Crowded,
            false => Self::Refused { code: code.into(), text: text.into() },
        }
    }

    /// Before Redis 7, a command's error in a script is part of the text of an `ERR`.
    pub fn is_about(&self, wanted: &str) -> bool {
        let Self::Refused { code, text } = self else { return false };
        code == wanted || code == "ERR" && text.split([' ', '-']).any(|word| word == wanted)
    }

    /// If not, it is an outage.
    pub fn needs_a_person(&self) -> bool {
        let is_refusal = ["ERR", "NOPERM", "NOAUTH", "WRONGPASS"].contains(&self.code());
        matches!(self, Self::Unusable(_) | Self::Unexpected) || is_refusal && !self.is_about_a_state()
    }

    /// Whether the server refuses for the state that it is in, and not for what was asked or who asked.
    pub(super) fn is_about_a_state(&self) -> bool {
        PASSING.iter().chain(&SLOW_TO_PASS).any(|code| self.is_about(code))
    }

    /// The first word of the server's error, or else nothing.
    pub fn code(&self) -> &str {
        if let Self::Refused { code, .. } = self { code } else { "" }
    }

    pub(super) fn is_unknown_command(&self) -> bool {
        matches!(self, Self::Refused { text, .. } if text.starts_with("unknown command"))
    }

    pub(super) fn is_redirection(&self) -> bool {
        matches!(self.code(), "MOVED" | "ASK")
    }

    /// The server does not let this user run the command.
    pub(super) fn is_forbidden(&self) -> bool {
        self.code() == "NOPERM" || self.is_unknown_command()
    }

    /// Whether it may pass by itself, as a failover or a migration does.
    pub(super) fn is_passing(&self) -> bool {
        matches!(self, Self::Timeout | Self::Unreachable(_) | Self::Crowded) || PASSING.contains(&self.code())
    }

    pub(super) fn closed() -> Self {
        Self::Unreachable("the server closed the connection".into())
    }
}

impl From<io::Error> for Error {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            ErrorKind::TimedOut => Self::Timeout,
            _ => Self::Unreachable(os::describe(&error)),
        }
    }
}
