//! What all the tasks of one worker share.

use std::cell::RefCell;
use std::collections::VecDeque;

use super::access::StoreAccess;
use super::report::Report;
use super::state::Scheduler;
use crate::reactor::Round;
use crate::zend::{Obj, Result};

pub struct Shared {
    /// Keeps it alive while it is started.
    pub scheduler: Obj<Scheduler>,
    pub access: StoreAccess,
    /// Those that the script has not been told of.
    pub reports: RefCell<VecDeque<Report>>,
}

impl Shared {
    pub fn may_begin(&self, round: &Round) -> bool {
        round.goes_on() && !self.scheduler.orders.is_stopping()
    }

    pub fn deliver_reports(&self, round: &Round) -> Result<()> {
        while let Some(report) = round.goes_on().then(|| self.reports.borrow_mut().pop_front()).flatten() {
            // In a test on the frozen clock, a failure is what was asked for.
            report.deliver(&self.scheduler, !self.access.is_frozen()).or_else(|throw| round.report(throw, 0))?;
        }
        Ok(())
    }
}
