//! What all the tasks of one worker share.

use std::cell::RefCell;

use super::access::StoreAccess;
use super::capacity::Capacity;
use super::state::Scheduler;
use crate::zend::Obj;

pub struct Shared {
    /// Keeps it alive while it is started.
    pub scheduler: Obj<Scheduler>,
    pub access: StoreAccess,
    pub capacity: RefCell<Capacity>,
}
