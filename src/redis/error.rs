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

impl Error {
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
        matches!(self, Self::Timeout | Self::Unreachable(_))
            || matches!(self.code(), "LOADING" | "READONLY" | "MASTERDOWN" | "CLUSTERDOWN" | "TRYAGAIN" | "UNBLOCKED")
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
