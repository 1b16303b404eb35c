//! An integer or a string as PHP's arrays take it: `"5"` is `5`.

use std::borrow::Cow;
use std::ptr;

use super::argument::coerce_copy;
use super::{Argument, Call, Packed, Result, Value, ffi};

pub enum ArrayKey<'a> {
    Int(i64),
    /// A string that does not spell an integer.
    String(Cow<'a, Value>),
}

impl<'a> ArrayKey<'a> {
    /// `None` for any other type.
    #[inline]
    pub fn of(value: &'a Value) -> Option<Self> {
        if let Some(int) = value.int() {
            return Some(Self::Int(int));
        }
        Some(spelled_int(value)?.map_or(Self::String(Cow::Borrowed(value)), Self::Int))
    }

    #[inline]
    pub fn is(&self, other: &Packed) -> bool {
        let other = other.lend();
        match self {
            Self::Int(int) => other.int() == Some(*int),
            // The same string is told without reading it.
            Self::String(string) => {
                other.pointer::<()>(ffi::IS_STRING) == string.pointer(ffi::IS_STRING) || other.bytes() == string.bytes()
            }
        }
    }

    #[inline]
    pub fn to_value(&self) -> Value {
        match self {
            Self::Int(int) => (*int).into(),
            Self::String(string) => Value::clone(string),
        }
    }
}

/// `None` if the value is no string.
#[inline]
fn spelled_int(value: &Value) -> Option<Option<i64>> {
    let (bytes, mut int) = (value.bytes()?, 0);
    let may_be = matches!(bytes, [b'0'..=b'9', ..] | [b'-', b'0'..=b'9', ..]) && bytes.len() <= 20;
    // SAFETY: the string starts as the function expects, and like all of PHP's it ends in a NUL.
    let is_int = may_be && unsafe { ffi::_zend_handle_numeric_str_ex(bytes.as_ptr().cast(), bytes.len(), &mut int) };
    Some(is_int.then_some(int.cast_signed()))
}

impl<'a> Argument<'a> for ArrayKey<'a> {
    #[inline]
    fn parse(value: &'a Value, _: &Call, index: u32) -> Result<Option<Self>> {
        match Self::of(value) {
            None => coerce(value, index),
            exact => Ok(exact),
        }
    }
}

#[cold]
fn coerce(value: &Value, index: u32) -> Result<Option<ArrayKey<'static>>> {
    // SAFETY: the pointers are ours, and an `Argument` is parsed only while its method runs.
    let coerced = coerce_copy(value, 0, |copy, int| unsafe {
        ffi::zend_parse_arg_str_or_long_slow(copy.as_mut_ptr(), &mut ptr::null_mut(), int, index + 1)
    })?;
    Ok(coerced.map(|(copy, int)| match spelled_int(&copy) {
        None => ArrayKey::Int(int),
        Some(Some(spelled)) => ArrayKey::Int(spelled),
        Some(None) => ArrayKey::String(Cow::Owned(copy)),
    }))
}
