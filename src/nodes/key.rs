//! Keys, as PHP gives and gets them.

use crate::heap::Key;
use crate::zend::{Argument, Call, Number, Result, Value};

/// `None` for NAN, and for what is not a number.
pub fn key_in(value: &Value) -> Option<Key> {
    Number::of(value).and_then(key_from)
}

#[inline]
fn key_from(number: Number) -> Option<Key> {
    match number {
        Number::Int(int) => Some(Key::Int(int)),
        Number::Float(float) => (!float.is_nan()).then_some(Key::Float(float)),
    }
}

impl Argument<'_> for Key {
    #[inline]
    fn parse(value: &Value, call: &Call, index: u32) -> Result<Option<Self>> {
        Number::parse(value, call, index)?
            .map(|number| key_from(number).ok_or_else(|| call.bad_value(index, "must not be NAN")))
            .transpose()
    }
}

impl From<Key> for Value {
    #[inline]
    fn from(key: Key) -> Self {
        match key {
            Key::Int(int) => int.into(),
            Key::Float(float) => float.into(),
        }
    }
}
