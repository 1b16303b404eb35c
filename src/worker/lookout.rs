//! How a worker hears of work that others have made: from its bell, and from its check-ins.

use std::cell::Cell;
use std::rc::Rc;

use super::lane::Lane;
use super::lanes::Lanes;
use super::prospect::Prospect;
use super::shared::Shared;
use crate::reactor;
use crate::store::time::MILLISECOND;
use crate::store::{Error, Micros, Rung};
use crate::zend::engine;

/// A bell that names no task may ring all the time, and each peek reads all tasks. So after one, the
/// next waits this many times as long as it took, up to a limit.
const REST: i64 = 12;
const LONGEST_REST: Micros = Micros(250 * MILLISECOND.0);

/// Times are on this host's clock.
#[derive(Default)]
pub struct Lookout {
    wants_peek: Cell<bool>,
    /// From when, and until when.
    rest: Cell<(Micros, Micros)>,
    has_listened: Cell<bool>,
}

impl Lookout {
    /// Any task may have work.
    pub fn ring_for_all(&self) {
        self.wants_peek.set(true);
    }

    pub fn due(&self) -> Option<Micros> {
        self.wants_peek.get().then(|| self.rest.get().1)
    }

    pub fn take_news(&self, shared: &Shared, lanes: &Lanes) {
        let access = &shared.access;
        if access.take_ring() {
            lanes.take_answers(shared);
        }
        if lanes.has_checked_in.take() {
            self.listen(shared);
        }
        match access.take_bell() {
            Some(Rung::ForAll) => self.ring_for_all(),
            Some(Rung::For(tasks)) => tasks.iter().filter_map(|task| lanes.named(task)).for_each(|lane| {
                lane.desk.claims.update(Prospect::ring);
                lanes.review(shared, &lane);
            }),
            None => {}
        }
        let (from, until) = self.rest.get();
        if self.wants_peek.get() && (!(from..until).contains(&access.local_now()) || is_script_frozen()) {
            self.peek(shared, lanes);
        }
    }

    /// Without a bell the worker is only late, so it goes on, and tries again after each check-in.
    fn listen(&self, shared: &Shared) {
        match shared.access.listen() {
            Ok(true) => {
                let _ = shared.access.with_bell(|bell| bell.map(|fd| reactor::with(|reactor| reactor.watch(fd))));
                self.ring_for_all();
            }
            Err(error) if !self.has_listened.get() => {
                engine::log(&format!("mexti: {error}. Until that passes, a new entry may run a third of a lease late"))
            }
            Ok(false) | Err(_) => {}
        }
        self.has_listened.set(true);
    }

    fn peek(&self, shared: &Shared, lanes: &Lanes) {
        self.wants_peek.set(false);
        let (access, mut chosen) = (&shared.access, lanes.all());
        chosen.retain(|lane| !lane.is_barred.get());
        if chosen.is_empty() {
            return;
        }
        let (tasks, before): (Vec<_>, _) =
            (chosen.iter().map(|it| it.desk.task.name.clone()).collect(), access.local_now());
        let outlooks = access.impatient_store().peek(&tasks);
        let after = access.local_now();
        for (lane, outlook) in chosen.iter().zip(outlooks) {
            match outlook {
                Ok(outlook) => {
                    lane.must_define.set(lane.must_define.get() || !outlook.is_defined);
                    lane.desk.claims.take_outlook(access, outlook, before..=after);
                }
                Err(error) => doubt(shared, lanes, lane, &error),
            }
            lanes.review(shared, lane);
        }
        let end = access.local_now();
        self.rest.set((end, end + LONGEST_REST.min((end - before) * REST)));
    }
}

/// A claim will tell whether it has work, or else what is wrong.
fn doubt(shared: &Shared, lanes: &Lanes, lane: &Rc<Lane>, error: &Error) {
    match error {
        Error::Outage { .. } if lane.is_barred.get() => return,
        Error::Outage { .. } => lanes.fail(shared, lane, error),
        _ => {}
    }
    lane.desk.claims.update(Prospect::ring);
}

pub fn is_script_frozen() -> bool {
    reactor::with(|reactor| reactor.clock.frozen().is_some())
}
