//! The settlements of one lease that the store has yet to take. Any thread may send them.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex};

use crate::lease::lock;
use crate::store::{Result, Settlement};

#[derive(Default)]
pub struct Outbox {
    queue: Mutex<VecDeque<Arc<Settlement>>>,
    /// Held while they are being sent, which keeps them in order and leaves the queue free.
    sending: Mutex<()>,
}

impl Outbox {
    pub fn post(&self, settlement: Settlement) {
        lock(&self.queue).push_back(Arc::new(settlement));
    }

    pub fn is_empty(&self) -> bool {
        lock(&self.queue).is_empty()
    }

    /// One that fails stays, with all behind it. False if the store has found the lease gone.
    pub fn send(&self, mut settle: impl FnMut(&Settlement) -> Result<bool>) -> Result<bool> {
        let (_sending, mut is_held) = (lock(&self.sending), true);
        let next = || lock(&self.queue).front().cloned();
        while let Some(settlement) = next() {
            is_held &= settle(&settlement)?;
            lock(&self.queue).pop_front();
        }
        Ok(is_held)
    }
}

#[cfg(test)]
mod tests {
    use std::thread;

    use super::*;
    use crate::store::Error;

    fn with_steps(steps: impl Iterator<Item = u32>) -> Outbox {
        let outbox = Outbox::default();
        steps.for_each(|step| outbox.post(Settlement { step, ..Settlement::default() }));
        outbox
    }

    #[test]
    fn what_has_failed_is_sent_again_before_all_else() {
        let (outbox, mut sent) = (with_steps(1..=3), Vec::new());
        let mut settle = |settlement: &Settlement| {
            sent.push(settlement.step);
            if sent.len() == 2 { Err(Error::Outage { store: "s".into(), cause: "down".into() }) } else { Ok(true) }
        };
        assert!(outbox.send(&mut settle).is_err() && !outbox.is_empty());
        assert_eq!((outbox.send(&mut settle), outbox.is_empty()), (Ok(true), true));
        assert_eq!(sent, [1, 2, 2, 3]);
    }

    #[test]
    fn a_lease_that_is_gone_leaves_nothing_to_send() {
        let outbox = with_steps(1..=2);
        assert_eq!((outbox.send(|settlement| Ok(settlement.step != 1)), outbox.is_empty()), (Ok(false), true));
    }

    #[test]
    fn two_threads_send_each_once_and_in_order() {
        let (outbox, sent) = (with_steps(1..=500), Mutex::new(Vec::new()));
        let settle = |settlement: &Settlement| {
            thread::yield_now();
            lock(&sent).push(settlement.step);
            Ok(true)
        };
        thread::scope(|scope| (0..2).for_each(|_| _ = scope.spawn(|| outbox.send(settle))));
        assert_eq!(*lock(&sent), Vec::from_iter(1..=500));
    }
}
