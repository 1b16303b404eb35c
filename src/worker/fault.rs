//! Why a step of a worker did not get through.

use crate::schedule::Trouble;
use crate::store::{Error, Name};
use crate::zend::Throw;

pub enum Fault {
    Store(Error),
    Php(Throw),
}

pub type Step<T = ()> = Result<T, Fault>;

impl Fault {
    pub fn of_rules(task: &Name, trouble: Trouble<Throw>) -> Self {
        match trouble {
            Trouble::Calendar(throw) => Self::Php(throw),
            Trouble::Store(error) => Self::Store(error),
            Trouble::Unreadable(schedule) => Self::Store(Error::Refused {
                store: format!("for the task {task}"),
                cause: format!("another worker has given it the schedule \"{schedule}\", which this one can't read"),
            }),
        }
    }
}

impl From<Error> for Fault {
    fn from(error: Error) -> Self {
        Self::Store(error)
    }
}

impl From<Throw> for Fault {
    fn from(throw: Throw) -> Self {
        Self::Php(throw)
    }
}

impl From<Fault> for Throw {
    fn from(fault: Fault) -> Self {
        match fault {
            Fault::Store(error) => error.into(),
            Fault::Php(throw) => throw,
        }
    }
}
