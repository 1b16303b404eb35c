//! `mexti\RetryAfter` and `mexti\GiveUp`.

use super::duration::Seconds;
use crate::timer::seconds_from_nanos;
use crate::worker::{GIVE_UP, RETRY_AFTER};
use crate::zend::{Argument, Call, Class, ClassBuilder, Result, Startup, Value};

pub fn declare(startup: &Startup) {
    let builder = |name| ClassBuilder::new(startup, name).extends(Class::builtin("RuntimeException")).sealed();
    let retry_after = builder(r"mexti\RetryAfter")
        .method("__construct(float $seconds, string $message = '', ?Throwable $previous = null)", construct)
        .readonly("float $seconds");
    RETRY_AFTER.set(startup, retry_after.declare());
    GIVE_UP.set(startup, builder(r"mexti\GiveUp").declare());
}

fn construct(call: &mut Call) -> Result<()> {
    let (Seconds(delay), message) = (call.arg(0)?, call.arg_or(1, Vec::new())?);
    let previous = call.arg_or(2, None)?.map(|Previous(previous)| previous).unwrap_or_default();
    let (this, parent) = (call.this_object(), Class::builtin("Exception"));
    this.assign(RETRY_AFTER.get(), b"seconds", &seconds_from_nanos(delay).into())?;
    this.assign(parent, b"message", &message[..].into())?;
    this.assign(parent, b"previous", &previous)
}

struct Previous(Value);

impl Argument<'_> for Previous {
    fn parse(value: &Value, _: &Call, _: u32) -> Result<Option<Self>> {
        Ok(value.instance_of("Throwable").map(|_| Self(value.clone())))
    }
}
