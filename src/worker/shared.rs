//! What all the tasks of one worker share.

use std::cell::RefCell;

use super::capacity::Capacity;
use super::link::Link;
use super::state::Scheduler;
use crate::zend::Obj;

pub struct Shared {
    /// Keeps it alive while it is started.
    pub scheduler: Obj<Scheduler>,
    pub link: Link,
    pub capacity: RefCell<Capacity>,
}
