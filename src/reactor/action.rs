//! What a timer calls.

use std::rc::Rc;

use super::cron::Cron;
use super::cron_timer::CronTimer;
use crate::zend::{Callback, Value};

#[derive(Clone)]
pub struct Action {
    pub(super) callback: Callback,
    pub(super) arguments: Arguments,
}

/// The usual cases allocate nothing.
#[derive(Clone)]
pub(super) enum Arguments {
    None,
    Id,
    List(Rc<Vec<Value>>),
    IdAndList(Rc<Vec<Value>>),
    Occurrence(Rc<CronTimer>),
}

impl Action {
    #[inline]
    pub fn new(callback: Callback, list: &[Value]) -> Self {
        let arguments = if list.is_empty() { Arguments::None } else { Arguments::List(Rc::new(list.into())) };
        Self { callback, arguments }
    }

    /// The timer's id comes before the other arguments.
    pub fn with_id(callback: Callback, list: &[Value]) -> Self {
        let arguments = if list.is_empty() { Arguments::Id } else { Arguments::IdAndList(Rc::new(list.into())) };
        Self { callback, arguments }
    }

    /// The timer repeats, with each occurrence as the argument.
    pub fn with_occurrence(callback: Callback, cron: Cron) -> Self {
        Self { callback, arguments: Arguments::Occurrence(Rc::new(CronTimer::new(cron))) }
    }
}
