//! When a task next needs a claim, as far as this process knows. Times are on the store's clock.

use std::ops::RangeInclusive;

use crate::store::time::{MILLISECOND, SECOND};
use crate::store::{Look, Micros, Outlook};

pub const AT_ONCE: Option<Micros> = Some(Micros::MIN);

#[derive(Clone, Copy, Default)]
pub struct Prospect {
    next_entry: Option<Micros>,
    next_lapse: Option<Micros>,
    /// When the store has said so.
    seen_at: Micros,
    /// How far the store's clock is ahead of this host's.
    pub ahead: Micros,
    /// After a failure: when to use the store again, on this host's clock, and the pause until then.
    retry: Option<(Micros, Micros)>,
}

impl Prospect {
    /// An entry may be due sooner than was known.
    pub fn ring(&mut self) {
        self.next_entry = AT_ONCE;
    }

    /// `call` is when it was asked for and when it came, on this host's clock.
    pub fn take_look(&mut self, look: &Look, call: RangeInclusive<Micros>) {
        (self.next_entry, self.next_lapse, self.seen_at) = (look.next_entry, look.next_lapse, look.now);
        self.compare_clocks(look.now, call);
    }

    /// A claim has got nothing of what seems due, as when a transaction has that locked. The next waits a little.
    pub fn hold_off(&mut self) {
        let later = |time: Micros| if time <= self.seen_at { self.seen_at + MILLISECOND * 50 } else { time };
        (self.next_entry, self.next_lapse) = (self.next_entry.map(later), self.next_lapse.map(later));
    }

    /// One from another thread may be older than what is known, and must then put nothing off.
    pub fn take_outlook(&mut self, outlook: &Outlook, call: RangeInclusive<Micros>) {
        self.next_entry = earlier(self.next_entry, outlook.next_entry);
        self.next_lapse = earlier(outlook.next_lapse, self.next_lapse.filter(|_| outlook.now < self.seen_at));
        self.seen_at = self.seen_at.max(outlook.now);
        self.compare_clocks(outlook.now, call);
    }

    /// Clocks that agree to within the time of the call count as the same.
    fn compare_clocks(&mut self, now: Micros, call: RangeInclusive<Micros>) {
        self.ahead = self.ahead.min(now - *call.start()).max(now - *call.end());
    }

    /// On this host's clock. A lease that has lapsed is looked for even if no run could begin.
    pub fn next_claim(&self, has_room: bool) -> Option<Micros> {
        earlier(self.next_lapse, self.next_entry.filter(|_| has_room)).map(|time| self.to_local(time))
    }

    pub fn to_local(self, time: Micros) -> Micros {
        if time == Micros::MIN { time } else { time.saturating_sub(self.ahead) }
    }

    /// Each pause is longer than the last, up to a second.
    pub fn fail(&mut self, local_now: Micros) {
        let pause = self.retry.map_or(MILLISECOND * 50, |(_, pause)| SECOND.min(pause * 2));
        self.retry = Some((local_now + pause, pause));
    }

    pub fn succeed(&mut self) {
        self.retry = None;
    }

    /// On this host's clock, which may have been set back since the failure.
    pub fn retry_at(&self, local_now: Micros) -> Option<Micros> {
        self.retry.map(|(time, pause)| if time - pause > local_now { local_now } else { time })
    }

    pub fn is_failing(&self) -> bool {
        self.retry.is_some()
    }
}

pub fn earlier(one: Option<Micros>, other: Option<Micros>) -> Option<Micros> {
    one.into_iter().chain(other).min()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn outlook(now: i64, next_entry: Option<i64>, next_lapse: Option<i64>) -> Outlook {
        let (next_entry, next_lapse) = (next_entry.map(Micros), next_lapse.map(Micros));
        Outlook { now: Micros(now), is_defined: true, next_entry, next_lapse }
    }

    #[test]
    fn an_old_outlook_puts_nothing_off_and_a_new_one_follows_a_renewal() {
        let (mut prospect, call) = (Prospect::default(), Micros(0)..=Micros(999));
        let look =
            Look { now: Micros(100), next_entry: Some(Micros(200)), next_lapse: Some(Micros(500)), ..Look::default() };
        prospect.take_look(&look, call.clone());
        prospect.take_outlook(&outlook(90, None, None), call.clone());
        assert_eq!([true, false].map(|has_room| prospect.next_claim(has_room)), [Some(Micros(200)), Some(Micros(500))]);
        prospect.take_outlook(&outlook(110, Some(150), Some(800)), call);
        assert_eq!([true, false].map(|has_room| prospect.next_claim(has_room)), [Some(Micros(150)), Some(Micros(800))]);
    }

    #[test]
    fn only_what_seemed_due_is_held_off() {
        let (mut prospect, now) = (Prospect::default(), Micros(100));
        prospect.take_outlook(&outlook(100, Some(100), Some(101)), now..=now);
        prospect.hold_off();
        assert_eq!((prospect.next_entry, prospect.next_lapse), (Some(Micros(50_100)), Some(Micros(101))));
    }

    #[test]
    fn a_time_is_due_by_the_clock_of_the_store() {
        let mut prospect = Prospect::default();
        prospect.take_outlook(&outlook(5000, Some(6000), None), Micros(990)..=Micros(1000));
        assert_eq!(prospect.next_claim(true), Some(Micros(2000)));
        // A slow call says less about the clocks than is known already.
        prospect.take_outlook(&outlook(5100, Some(6000), None), Micros(1000)..=Micros(1900));
        assert_eq!(prospect.next_claim(true), Some(Micros(2000)));
        prospect.ring();
        assert_eq!(prospect.next_claim(true), AT_ONCE);
    }

    #[test]
    fn pauses_after_failures_grow_to_a_second_and_outlast_no_step_of_the_clock() {
        let mut prospect = Prospect::default();
        let pauses = [(); 7].map(|()| {
            prospect.fail(Micros::ZERO);
            prospect.retry_at(Micros::ZERO).unwrap().0 / 1000
        });
        assert_eq!(pauses, [50, 100, 200, 400, 800, 1000, 1000]);
        assert_eq!(prospect.retry_at(-SECOND), Some(-SECOND));
        prospect.succeed();
        assert_eq!(prospect.retry_at(Micros::ZERO), None);
    }
}
