//! Our exception classes, and which PHP exception each Rust error becomes.

use crate::job::locks;
use crate::nodes;
use crate::pdo;
use crate::reactor::{self, cron};
use crate::store;
use crate::zend::{Class, ClassBuilder, ClassSlot, Startup, Throw};

static HEAP_EXCEPTION: ClassSlot = ClassSlot::new();
static LOCK_EXCEPTION: ClassSlot = ClassSlot::new();
static STORE_EXCEPTION: ClassSlot = ClassSlot::new();

pub fn declare(startup: &Startup) {
    let declare = |name, parent| ClassBuilder::new(startup, name).extends(Class::builtin(parent)).declare();
    HEAP_EXCEPTION.set(startup, declare(r"mexti\HeapException", "Exception"));
    LOCK_EXCEPTION.set(startup, declare(r"mexti\LockException", "RuntimeException"));
    STORE_EXCEPTION.set(startup, declare(r"mexti\StoreException", "RuntimeException"));
}

impl From<nodes::Error> for Throw {
    #[cold]
    fn from(error: nodes::Error) -> Self {
        use nodes::Error::*;
        let (class, code) = match error {
            InNoHeap => (HEAP_EXCEPTION.get(), 1000),
            InAnotherHeap => (HEAP_EXCEPTION.get(), 1001),
            Mixed => (Class::type_error(), 0),
            Comparing | Overtaken | Reordered => (Class::error(), 0),
            Malformed { .. } => (Class::builtin("UnexpectedValueException"), 0),
        };
        Self::new(class, error).with_code(code)
    }
}

impl From<crate::heap::Full> for Throw {
    #[cold]
    fn from(error: crate::heap::Full) -> Self {
        Self::new(Class::builtin("OverflowException"), error)
    }
}

impl From<reactor::Error> for Throw {
    #[cold]
    fn from(error: reactor::Error) -> Self {
        let class = match error {
            reactor::Error::TooManyTimers(_) => Class::builtin("OverflowException"),
            reactor::Error::System(_) => Class::builtin("RuntimeException"),
            _ => Class::error(),
        };
        Self::new(class, error)
    }
}

impl From<locks::Error> for Throw {
    fn from(error: locks::Error) -> Self {
        match error {
            locks::Error::Url(_) => Self::new(Class::value_error(), error).in_argument(0),
            _ => Self::new(LOCK_EXCEPTION.get(), error),
        }
    }
}

/// A store's address, and a task's name, are the first argument wherever they are taken.
impl From<store::Error> for Throw {
    fn from(error: store::Error) -> Self {
        use store::Error::*;
        match error {
            Address(_) | IsCron(_) => Self::new(Class::value_error(), error).in_argument(0),
            Cursor => Self::new(Class::value_error(), error).in_argument(2),
            Outage { .. } | Refused { .. } => {
                pdo::with_cause(Self::new(STORE_EXCEPTION.get(), &error), &error.to_string())
            }
        }
    }
}

/// An expression is the first argument, unless the method says otherwise.
impl From<cron::Error> for Throw {
    fn from(error: cron::Error) -> Self {
        Self::new(Class::value_error(), error).in_argument(0)
    }
}
