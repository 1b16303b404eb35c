//! Arguments that are lengths of time, or times. None may reach more than 100 years ahead.

use crate::reactor;
use crate::reactor::date::Instant;
use crate::timer::{MAX_DELAY, MILLISECOND, Nanos, nanos_from_seconds};
use crate::zend::{Argument, Call, Number, Result, Value};

/// Given as a `float` of seconds.
#[derive(Clone, Copy)]
pub struct Seconds(pub Nanos);

/// Given as an `int` of milliseconds.
pub struct Millis(pub Nanos);

/// Given as a `DateTimeInterface` or a Unix timestamp. One that [`Nanos`] can't hold is the earliest that it can.
pub struct Time(pub Nanos);

impl Argument<'_> for Seconds {
    fn parse(value: &Value, call: &Call, index: u32) -> Result<Option<Self>> {
        let Some(seconds) = f64::parse(value, call, index)? else { return Ok(None) };
        let nanos = nanos_from_seconds(seconds)
            .ok_or_else(|| call.bad_value(index, "must be between 0 and 100 years, in seconds"))?;
        Ok(Some(Self(nanos)))
    }
}

impl Argument<'_> for Millis {
    #[inline]
    fn parse(value: &Value, call: &Call, index: u32) -> Result<Option<Self>> {
        match i64::parse(value, call, index)? {
            Some(millis) if !(0..=MAX_DELAY.0 / MILLISECOND.0).contains(&millis) => {
                Err(call.bad_value(index, "must be between 0 and 100 years, in milliseconds"))
            }
            millis => Ok(millis.map(|millis| Self(Nanos::from_millis(millis)))),
        }
    }
}

impl Argument<'_> for Time {
    fn parse(value: &Value, call: &Call, index: u32) -> Result<Option<Self>> {
        let instant = match Instant::parse(value, call, index)? {
            Some(instant) => instant,
            None => match Number::parse(value, call, index)?.map(Number::to_float) {
                None => return Ok(None),
                Some(timestamp) if timestamp.is_nan() || timestamp == f64::NEG_INFINITY => {
                    let given = if timestamp.is_nan() { "NAN" } else { "-INF" };
                    return Err(call.bad_value(index, format!("must be a Unix timestamp, not {given}")));
                }
                Some(timestamp) => Instant::at(timestamp),
            },
        };
        if instant.nanos() >= reactor::now().wall.saturating_add(MAX_DELAY + Nanos(1)) {
            return Err(call.bad_value(index, "must be at most 100 years from now"));
        }
        Ok(Some(Self(instant.nanos())))
    }
}

/// For a length that may not be zero.
pub fn positive(nanos: Nanos, call: &Call, index: u32) -> Result<Nanos> {
    if nanos > Nanos::ZERO { Ok(nanos) } else { Err(call.bad_value(index, "must be greater than 0")) }
}

/// An optional `?float $timeout`.
pub fn timeout(call: &Call, index: u32) -> Result<Option<Nanos>> {
    call.arg_or(index, None)?.map(|Seconds(time)| positive(time, call, index)).transpose()
}
