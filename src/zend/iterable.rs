//! PHP's `foreach`, over an array or a `Traversable`.

use super::{Argument, Array, Call, Class, Object, Result, Throw, Value};

pub enum Iterable<'a> {
    Array(&'a Array),
    Traversable(&'a Object),
}

impl<'a> Argument<'a> for Iterable<'a> {
    fn parse(value: &'a Value, _: &Call, _: u32) -> Result<Option<Self>> {
        Ok(value.array().map(Self::Array).or_else(|| traversable(value).map(Self::Traversable)))
    }
}

impl Iterable<'_> {
    /// `each` takes a key and its value.
    pub fn for_each(&self, mut each: impl FnMut(Value, Value) -> Result<()>) -> Result<()> {
        let iterator = match self {
            Self::Array(array) => return array.entries().try_for_each(|(key, value)| each(key, value)),
            Self::Traversable(object) => iterator_of((*object).clone())?,
        };
        let call = |method| iterator.call(method, &[]);
        call("rewind")?;
        while call("valid")?.bool() == Some(true) {
            let value = call("current")?;
            each(call("key")?, value)?;
            call("next")?;
        }
        Ok(())
    }
}

fn traversable(value: &Value) -> Option<&Object> {
    value.object().filter(|object| object.class().is(Class::builtin("Traversable")))
}

fn iterator_of(mut object: Object) -> Result<Object> {
    while !object.class().is(Class::builtin("Iterator")) {
        let inner = object.call("getIterator", &[])?;
        let inner = traversable(&inner).filter(|inner| inner.address() != object.address());
        let message = || format!("{}::getIterator() must return another Traversable", object.class().name());
        object = inner.ok_or_else(|| Throw::new(Class::type_error(), message()))?.clone();
    }
    Ok(object)
}
