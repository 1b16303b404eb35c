//! What a handler says by throwing `RetryAfter` or `GiveUp`.

use crate::job::{Outcome, Remark};
use crate::schedule::Retry;
use crate::store::time::micros;
use crate::timer::nanos_from_seconds;
use crate::zend::{ClassSlot, Object};

pub static RETRY_AFTER: ClassSlot = ClassSlot::new();
pub static GIVE_UP: ClassSlot = ClassSlot::new();

/// A `RetryAfter` without valid seconds, as `unserialize()` can make one, is any other exception.
pub(super) fn classify(exception: &Object) -> Option<Remark> {
    if !exception.class().is(RETRY_AFTER.get()) {
        return exception.class().is(GIVE_UP.get()).then_some(Remark::GiveUp);
    }
    let (_, seconds) = exception.properties().entries().find(|(name, _)| name.bytes() == Some(b"seconds"))?;
    nanos_from_seconds(seconds.float()?).map(Remark::RetryAfter)
}

pub(super) fn retry_after(outcome: &Outcome) -> Retry {
    match outcome.remark {
        Some(Remark::RetryAfter(delay)) => Retry::After(micros(delay)),
        Some(Remark::GiveUp | Remark::KilledOnRequest) => Retry::Never,
        Some(Remark::Lacked) | None => Retry::ByPolicy,
    }
}
