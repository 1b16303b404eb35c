//! The PHP classes. Each file reads like its stub.

mod cron;
mod deadline;
mod duration;
mod exceptions;
mod heap;
mod job;
mod lock;
mod shared;
mod timer;

use crate::zend::{Array, Class, Object, Result, Startup};

pub fn declare(startup: &Startup) {
    exceptions::declare(startup);
    heap::declare(startup);
    timer::declare(startup);
    cron::declare(startup);
    lock::declare(startup);
    deadline::declare(startup);
    job::declare(startup);
}

fn iterator_over(array: Array) -> Result<Object> {
    // PHP 8.1 crashes if memory runs out for the iterator's first, empty array. This frees one for it.
    drop(Array::map::<&str>([]));
    Object::new_owning(Class::builtin("ArrayIterator"), array.into())
}
