//! Works through a task's claims, and keeps its runs until they end.

use std::cell::RefCell;
use std::io;
use std::os::fd::BorrowedFd;
use std::rc::Rc;
use std::sync::Arc;

use super::access::Step;
use super::hold::Hold;
use super::report::{Report, ending};
use super::run_object::{Shown, zone_of};
use super::shared::Shared;
use super::task::{Mode, Task};
use super::underway::{CronRun, Underway, with_timetable};
use super::{launch, payload};
use crate::job::{Outcome, Run, Work};
use crate::os::Nanos;
use crate::os::fork;
use crate::reactor::{self, Round};
use crate::schedule::{Batch, CronClaim};
use crate::store::time::nanos;
use crate::store::{Attempt, Claim, Micros, Origin};
use crate::zend::{Callback, Result, Value};

pub struct Runner {
    pub task: Rc<Task>,
    /// The task's place in the scheduler.
    index: usize,
    children: RefCell<Vec<(Run, Rc<Underway>)>>,
}

impl Runner {
    pub fn new(task: Rc<Task>, index: usize) -> Self {
        Self { task, index, children: RefCell::default() }
    }

    pub fn running(&self) -> usize {
        self.children.borrow().len()
    }

    /// Whether a child is running under that hold.
    pub fn uses(&self, hold: &Arc<Hold>) -> bool {
        self.children.borrow().iter().any(|(_, underway)| Arc::ptr_eq(&underway.hold, hold))
    }

    pub fn next_skip(&self) -> Option<Micros> {
        self.children.borrow().iter().filter_map(|(_, underway)| underway.next_skip()).min()
    }

    pub fn descriptors(&self, each: &mut dyn FnMut(BorrowedFd) -> io::Result<()>) -> io::Result<()> {
        self.children.borrow().iter().filter_map(|(run, _)| run.descriptor()).try_for_each(each)
    }

    pub fn kill(&self) {
        self.children.borrow().iter().for_each(|(run, _)| run.kill());
    }

    /// Closes the runs' descriptors, which kills them, and hands over their PHP values.
    pub fn let_go(&self) -> Vec<Rc<Underway>> {
        self.children.take().into_iter().map(|(_, underway)| underway).collect()
    }

    /// Ends the runs whose children are gone.
    pub fn collect(&self, shared: &Shared) -> Step {
        while let Some((underway, outcome)) = self.take_ended() {
            let ended = underway.end(shared, outcome);
            underway.hold.close_batch();
            ended?;
        }
        Ok(())
    }

    pub fn skip(&self, shared: &Shared) -> Step {
        let underway: Vec<_> = self.children.borrow().iter().map(|(_, underway)| underway.clone()).collect();
        underway.iter().try_for_each(|underway| underway.skip(shared, shared.access.now()))
    }

    fn take_ended(&self) -> Option<(Rc<Underway>, Outcome)> {
        let mut children = self.children.borrow_mut();
        let (index, outcome) =
            children.iter_mut().enumerate().find_map(|(index, (run, _))| Some((index, run.poll()?)))?;
        Some((children.remove(index).1, outcome))
    }

    /// Afterwards all that is to be said of the claim is in the hold, or a child is running under it.
    pub fn take(&self, shared: &Shared, round: &Round, claim: Claim, hold: &Arc<Hold>) -> Step<usize> {
        let is_cron = self.task.timetable().is_some() && claim.entries.iter().any(|entry| entry.id.given().is_none());
        match claim.origin {
            Origin::Lapsed => self.take_lapsed(shared, claim, is_cron).map(|()| 0),
            Origin::New if is_cron => self.take_cron(shared, round, claim, hold),
            Origin::New => self.take_batch(shared, round, claim, hold),
            Origin::Repeated => {
                self.hand_back(claim, hold);
                Ok(0)
            }
        }
    }

    fn hand_back(&self, claim: Claim, hold: &Hold) {
        hold.set_batch(Batch::new(claim, self.task.policy.clone()), false);
        hold.close_batch();
    }

    fn take_lapsed(&self, shared: &Shared, claim: Claim, is_cron: bool) -> Step {
        let (token, policy, now) = (claim.token, self.task.policy.clone(), shared.access.now());
        let payload = claim.entries.first().map(|entry| entry.payload.clone()).unwrap_or_default();
        let settlement = match is_cron.then(|| shared.access.store.cron(&self.task.name)).transpose()?.flatten() {
            Some(state) => {
                let mut claimed = CronClaim::new(claim, &state, policy);
                claimed.lose(now);
                Some(claimed.take_settlement())
            }
            None => {
                let mut batch = Batch::new(claim, policy);
                batch.lose(now);
                batch.take_settlement()
            }
        };
        let Some(settlement) = settlement else { return Ok(()) };
        // Of several workers that find it, only the one that settles it reports it.
        if shared.access.store.settle(&self.task.name, &settlement)? {
            let report = |record| Report::of_record(self.task.clone(), record, token, payload.clone());
            shared.reports.borrow_mut().extend(settlement.records.into_iter().map(report));
        }
        Ok(())
    }

    fn take_cron(&self, shared: &Shared, round: &Round, claim: Claim, hold: &Arc<Hold>) -> Step<usize> {
        let (store, token) = (&shared.access.store, claim.token);
        shared.access.keep(hold);
        let begun = (|| -> Step<_> {
            let Some(state) = store.cron(&self.task.name)? else { return Ok(None) };
            let mut claimed = CronClaim::new(claim.clone(), &state, self.task.policy.clone());
            let attempt =
                with_timetable(&self.task, &state, claim.since, |timetable| claimed.begin(&state, timetable))?;
            let show = |attempt| Shown::new(&self.task, &attempt, token, Value::NULL).map(|shown| (attempt, shown));
            Ok(Some((attempt.map(show).transpose()?, claimed, state)))
        })();
        let Ok(Some((chosen, mut claimed, state))) = begun else {
            self.hand_back(claim, hold);
            return begun.map(|_| 0);
        };
        let mut stored = Ok(());
        if let Some((attempt, shown)) = chosen.filter(|_| shared.may_begin(round)) {
            hold.post(claimed.take_settlement());
            stored = hold.settle(&**store);
            if stored.is_ok() && hold.is_fresh() {
                let cron = Some(CronRun { claimed: RefCell::new(claimed), state });
                return self.start(shared, Underway { cron, ..self.underway(shared, hold, attempt, token, shown) });
            }
        }
        claimed.hand_back();
        hold.post(claimed.take_settlement());
        Ok(stored.map(|()| 0)?)
    }

    fn take_batch(&self, shared: &Shared, round: &Round, claim: Claim, hold: &Arc<Hold>) -> Step<usize> {
        let (token, has_several, generation) = (claim.token, claim.is_batch, fork::generation());
        hold.set_batch(Batch::new(claim, self.task.policy.clone()), has_several);
        shared.access.keep(hold);
        let ran = self.run_batch(shared, round, hold, token);
        // A handler may have forked, and this may be its child.
        if fork::generation() == generation && !self.uses(hold) {
            hold.close_batch();
        }
        ran
    }

    fn run_batch(&self, shared: &Shared, round: &Round, hold: &Arc<Hold>, token: i64) -> Step<usize> {
        let (mut ran, zone) = (0, zone_of(&self.task)?);
        while let Some((attempt, bytes)) = shared.may_begin(round).then(|| hold.begin()).flatten() {
            match payload::unpack(&bytes) {
                Some(payload) => {
                    // PHP may report only now that the payload has used up its memory. Handed back
                    // with no attempt counted, the entry would end every worker that takes it.
                    let shown = Shown::in_zone(&zone, &self.task, &attempt, token, payload)
                        .inspect_err(|throw| _ = throw.ends_script().then(|| hold.abandon(shared.access.now())))?;
                    ran += self.start(shared, self.underway(shared, hold, attempt, token, shown))?;
                }
                None => self.give_up(shared, hold, attempt, token),
            }
            // The last run is recorded before it is reported.
            if !round.goes_on() || self.uses(hold) || hold.with_batch(|batch| batch.is_over()) == Some(true) {
                break;
            }
            shared.deliver_reports(round)?;
        }
        Ok(ran)
    }

    fn give_up(&self, shared: &Shared, hold: &Hold, attempt: Attempt, token: i64) {
        let now = shared.access.now();
        let outcome = Outcome::failed("The entry is damaged: its payload can't be read");
        let outcome = Outcome { started_at: nanos(shared.access.to_local(now)), ..outcome };
        hold.with_batch(|batch| batch.give_up(ending(&outcome, &shared.access.host, now)));
        let report = Report { task: self.task.clone(), attempt, token, shown: Err(Vec::new()), outcome };
        shared.reports.borrow_mut().push_back(report);
    }

    fn underway(&self, shared: &Shared, hold: &Arc<Hold>, attempt: Attempt, token: i64, shown: Shown) -> Underway {
        let (task, hold, started_at) = (self.task.clone(), hold.clone(), shared.access.now());
        Underway { task, hold, attempt, token, shown, started_at, cron: None }
    }

    /// Gives the number of handlers that it has called in this process.
    fn start(&self, shared: &Shared, underway: Underway) -> Step<usize> {
        let Some(work) = shared.scheduler.work(self.index) else { return Ok(0) };
        shared.scheduler.observer().inspect(|observer| observer.started(&self.task, &underway.attempt));
        let is_frozen = shared.access.is_frozen();
        if let Work::Php(handler) = &work
            && (is_frozen || matches!(self.task.mode, Mode::InProcess))
        {
            return self
                .call(shared, handler, &underway)?
                .map_or(Ok(()), |outcome| underway.end(shared, outcome))
                .map(|()| 1);
        }
        let ended =
            match launch::fork(&self.task, &work, &underway.attempt, &underway.shown, underway.hold.safe_until()) {
                Ok(run) if is_frozen => launch::wait_for(run),
                Ok(run) => {
                    underway.hold.set_leash(run.leash());
                    // If it can't be watched, its end is found at the next look.
                    let _ = run.descriptor().map(|fd| reactor::with(|reactor| reactor.watch(fd)));
                    self.children.borrow_mut().push((run, Rc::new(underway)));
                    // One that ended before it was watched has sent no signal.
                    return self.collect(shared).map(|()| 0);
                }
                Err(outcome) => *outcome,
            };
        underway.end(shared, ended).map(|()| 0)
    }

    /// `None` in a child that the handler has forked.
    fn call(&self, shared: &Shared, handler: &Callback, underway: &Underway) -> Result<Option<Outcome>> {
        let generation = fork::generation();
        // This run can't be killed without its worker.
        let set_impatient =
            |value| shared.scheduler.orders.traps.borrow().iter().for_each(|trap| trap.set_impatient(value));
        set_impatient(true);
        let outcome = launch::call(handler, &underway.shown);
        set_impatient(false);
        if fork::generation() != generation {
            return outcome.map(|_| None);
        }
        let now = shared.access.now();
        let outcome = outcome.inspect_err(|_| underway.hold.abandon(now))?;
        Ok(Some(Outcome { duration: nanos(now - underway.started_at).max(Nanos::ZERO), ..outcome }))
    }
}
