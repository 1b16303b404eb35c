//! The Rust types that arguments are read as. The usual case is checked inline; coercion, with its
//! rules for `strict_types` and its deprecations, is the engine's.

use std::ptr;

use super::{Array, Call, Callback, Class, Native, Number, Obj, Result, Throw, Value, ffi};

pub trait Argument<'a>: Sized {
    /// `None` is a wrong type.
    fn parse(value: &'a Value, call: &Call, index: u32) -> Result<Option<Self>>;
}

impl Call {
    /// A required argument, coerced as PHP's own functions do.
    #[inline]
    pub fn arg<'a, T: Argument<'a>>(&'a self, index: u32) -> Result<T> {
        let value = &self.args()[index as usize];
        T::parse(value, self, index)?.ok_or_else(|| self.wrong_type(index))
    }

    /// An optional argument.
    #[inline]
    pub fn arg_or<'a, T: Argument<'a>>(&'a self, index: u32, default: T) -> Result<T> {
        if (index as usize) < self.args().len() { self.arg(index) } else { Ok(default) }
    }

    /// A string argument, which is blanked so that no stack trace shows it.
    pub fn take_secret(&mut self, index: u32) -> Result<Vec<u8>> {
        let secret = self.arg_or(index, Vec::new());
        self.blank(index);
        secret
    }

    #[cold]
    fn wrong_type(&self, index: u32) -> Throw {
        // SAFETY: the parameters that are parsed have a type, so the result is a string of ours.
        let expected = unsafe {
            let string = ffi::zend_type_to_string(self.declared(index));
            let expected = String::from_utf8_lossy(ffi::string_bytes(string)).into_owned();
            ffi::ext_php_rs_zend_string_release(string);
            expected
        };
        let given = self.args()[index as usize].type_name();
        // An error handler may have thrown during coercion; the engine then keeps that exception.
        Throw::new(Class::type_error(), format!("must be of type {expected}, {given} given")).in_argument(index)
    }
}

/// Calls one of the engine's coercions. It is a macro since their types differ between versions of PHP.
macro_rules! coerce {
    ($value:expr, $index:expr, $to:expr, $coercion:path) => {
        // SAFETY: both pointers are ours, and an `Argument` is parsed only while its method runs.
        coerce_copy($value, $to, |copy, to| unsafe { $coercion(copy.as_mut_ptr(), to, $index + 1) })
    };
}

/// Some coercions work in place, so they get a copy, which is returned with their result.
#[cold]
pub(super) fn coerce_copy<T>(
    value: &Value,
    mut to: T,
    coerce: impl FnOnce(&mut Value, &mut T) -> bool,
) -> Result<Option<(Value, T)>> {
    let mut copy = value.clone();
    let coerced = coerce(&mut copy, &mut to);
    Throw::check()?;
    Ok(coerced.then_some((copy, to)))
}

impl Argument<'_> for i64 {
    #[inline]
    fn parse(value: &Value, _: &Call, index: u32) -> Result<Option<Self>> {
        match value.int() {
            None => Ok(coerce!(value, index, 0, ffi::zend_parse_arg_long_slow)?.map(|(_, int)| int)),
            exact => Ok(exact),
        }
    }
}

impl Argument<'_> for f64 {
    fn parse(value: &Value, _: &Call, index: u32) -> Result<Option<Self>> {
        match value.float() {
            None => Ok(coerce!(value, index, 0.0, ffi::zend_parse_arg_double_slow)?.map(|(_, float)| float)),
            exact => Ok(exact),
        }
    }
}

impl Argument<'_> for bool {
    fn parse(value: &Value, _: &Call, index: u32) -> Result<Option<Self>> {
        match value.bool() {
            None => Ok(coerce!(value, index, false, ffi::zend_parse_arg_bool_slow)?.map(|(_, bool)| bool)),
            exact => Ok(exact),
        }
    }
}

impl Argument<'_> for Number {
    #[inline]
    fn parse(value: &Value, _: &Call, index: u32) -> Result<Option<Self>> {
        match Self::of(value) {
            None => Ok(coerce!(value, index, ptr::null_mut(), ffi::zend_parse_arg_number_slow)?
                .and_then(|(number, _)| Self::of(&number))),
            exact => Ok(exact),
        }
    }
}

impl Argument<'_> for Vec<u8> {
    fn parse(value: &Value, _: &Call, index: u32) -> Result<Option<Self>> {
        match value.bytes() {
            None => Ok(coerce!(value, index, ptr::null_mut(), ffi::zend_parse_arg_str_slow)?
                .and_then(|(string, _)| string.bytes().map(Self::from))),
            Some(bytes) => Ok(Some(bytes.into())),
        }
    }
}

impl Argument<'_> for String {
    fn parse(value: &Value, call: &Call, index: u32) -> Result<Option<Self>> {
        Ok(Vec::parse(value, call, index)?.map(|bytes| Self::from_utf8_lossy(&bytes).into_owned()))
    }
}

impl<'a> Argument<'a> for &'a Array {
    fn parse(value: &'a Value, _: &Call, _: u32) -> Result<Option<Self>> {
        Ok(value.array())
    }
}

impl<'a, T: Native> Argument<'a> for &'a Obj<T> {
    #[inline]
    fn parse(value: &'a Value, _: &Call, _: u32) -> Result<Option<Self>> {
        Ok(value.object().and_then(Obj::downcast))
    }
}

impl Argument<'_> for Callback {
    #[inline]
    fn parse(value: &Value, call: &Call, index: u32) -> Result<Option<Self>> {
        let callback = Self::resolve(value)?.map_err(|why| {
            let nullable = call.declared(index).type_mask & 1 << ffi::IS_NULL != 0;
            let or_null = if nullable { " or null" } else { "" };
            Throw::new(Class::type_error(), format!("must be a valid callback{or_null}, {why}")).in_argument(index)
        })?;
        Ok(Some(callback))
    }
}

impl<'a, T: Argument<'a>> Argument<'a> for Option<T> {
    #[inline]
    fn parse(value: &'a Value, call: &Call, index: u32) -> Result<Option<Self>> {
        if value.is_null() {
            return Ok(Some(None));
        }
        Ok(T::parse(value, call, index)?.map(Some))
    }
}
