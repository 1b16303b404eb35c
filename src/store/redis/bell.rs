//! Hears of new earliest entries, through a thread that subscribes to the namespace's channel.

use std::time::{Duration, Instant};

use crate::redis::{Event, Subscriber};
use crate::store::name::Name;
use crate::store::thread_bell::Ringer;

/// Before connecting again.
const PAUSE: Duration = Duration::from_millis(250);

pub fn listen(mut subscriber: Subscriber, ringer: &Ringer) {
    let mut pause = Duration::ZERO;
    while !ringer.is_stopped(pause) {
        pause = Duration::ZERO;
        match subscriber.wait(Some(ringer.stop()), Instant::now() + Duration::from_secs(3600)) {
            Ok(Event::Subscribed) => ringer.ring(None),
            Ok(Event::Message { payload, .. }) => ringer.ring(Name::new(payload)),
            Ok(Event::Nothing) => {}
            Err(_) => pause = PAUSE,
        }
    }
}
