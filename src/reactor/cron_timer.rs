//! A timer that follows a cron expression. To the queue it is a one-shot, set again each time.

use std::cell::Cell;

use super::cron::Cron;
use crate::timer::{Moment, Nanos};
use crate::zend::Result;

pub(super) struct CronTimer {
    pub cron: Cron,
    /// Only later occurrences fire, however the clock is stepped.
    pub last_fired: Cell<i64>,
}

impl CronTimer {
    pub fn new(cron: Cron) -> Self {
        Self { cron, last_fired: Cell::new(i64::MIN) }
    }

    /// Its first occurrence at or after a wall-clock time. A year field may leave none.
    pub fn first_from(&self, earliest: Nanos) -> Result<Option<Moment>> {
        self.first_after((earliest - Nanos(1)).whole_seconds().max(self.last_fired.get()))
    }

    /// For a timer that was due at `due`: the occurrence to fire, which after a stall is the
    /// latest, and when the timer is due after it.
    pub fn advance(&self, due: Moment, wall: Nanos) -> Result<(i64, Option<Moment>)> {
        let due = due.at.whole_seconds();
        let now = wall.whole_seconds().max(due);
        let occurrence = if now > due { self.cron.previous(now)?.unwrap_or(due).max(due) } else { due };
        Ok((occurrence, self.first_after(now)?))
    }

    fn first_after(&self, second: i64) -> Result<Option<Moment>> {
        Ok(self.cron.next(second)?.map(|next| Moment::wall(Nanos::from_seconds(next))))
    }
}
