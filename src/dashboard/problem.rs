//! Why a request gets no ordinary page.

use crate::schedule::Trouble;
use crate::store::{self, Error};

pub type Result<T> = std::result::Result<T, Problem>;

#[derive(Debug)]
pub struct Problem {
    pub status: u16,
    pub title: &'static str,
    pub detail: String,
}

/// A problem, or an error of the calendars, which is for the caller.
pub enum Halt<E> {
    Problem(Problem),
    Calendar(E),
}

impl Problem {
    pub fn new(status: u16, title: &'static str, detail: impl Into<String>) -> Self {
        Self { status, title, detail: detail.into() }
    }

    pub fn bad_request(detail: impl Into<String>) -> Self {
        Self::new(400, "That can't be done", detail)
    }
}

impl From<store::Error> for Problem {
    fn from(error: store::Error) -> Self {
        match error {
            Error::Cursor => Self::bad_request("The address names no place in this list."),
            Error::IsCron(task) => Self::bad_request(format!("{task} is a cron task, which has no entries.")),
            Error::Outage { .. } => Self::new(503, "The store is down", error.to_string()),
            _ => Self::new(503, "The store can't be used", error.to_string()),
        }
    }
}

impl<E> From<Problem> for Halt<E> {
    fn from(problem: Problem) -> Self {
        Self::Problem(problem)
    }
}

impl<E> From<store::Error> for Halt<E> {
    fn from(error: store::Error) -> Self {
        Self::Problem(error.into())
    }
}

impl<E> From<Trouble<E>> for Halt<E> {
    fn from(trouble: Trouble<E>) -> Self {
        match trouble {
            Trouble::Calendar(error) => Self::Calendar(error),
            Trouble::Store(error) => error.into(),
            Trouble::Unreadable(rule) => Problem::bad_request(format!("This PHP can't read the rule {rule}.")).into(),
        }
    }
}
