//! PHP's `foreach`, over an array or a `Traversable`.

use super::{Argument, Array, Call, Object, Result, Throw, Value, ffi};

pub enum Iterable<'a> {
    Array(&'a Array),
    Traversable(&'a Object),
}

impl<'a> Argument<'a> for Iterable<'a> {
    fn parse(value: &'a Value, _: &Call, _: u32) -> Result<Option<Self>> {
        Ok(value.array().map(Self::Array).or_else(|| value.instance_of("Traversable").map(Self::Traversable)))
    }
}

impl Iterable<'_> {
    /// `each` takes a key and its value.
    pub fn for_each(&self, mut each: impl FnMut(Value, Value) -> Result<()>) -> Result<()> {
        match self {
            Self::Array(array) => array.entries().try_for_each(|(key, value)| each(key, value)),
            Self::Traversable(object) => traverse(object, each),
        }
    }
}

/// Uses the engine's iterator, since some classes' methods don't give what `foreach` does.
fn traverse(object: &Object, mut each: impl FnMut(Value, Value) -> Result<()>) -> Result<()> {
    const REQUIRED: &str = "the engine requires this of a Traversable";
    let class = object.class().as_ptr();
    // SAFETY: these are the calls of `foreach`, in its order. An iterator is an object, which
    // `_owner` keeps alive, and its current value is copied before any more PHP runs.
    unsafe {
        let iterator = (*class).get_iterator.expect(REQUIRED)(class, object.lend().as_ptr(), 0);
        if iterator.is_null() {
            return Throw::check();
        }
        let (_owner, steps) = (Value::from_raw(iterator, ffi::IS_OBJECT_EX), &*(*iterator).funcs);
        Throw::check()?;
        (*iterator).index = 0;
        steps.rewind.inspect(|rewind| rewind(iterator));
        while Throw::check().map(|()| steps.valid.expect(REQUIRED)(iterator))? == ffi::SUCCESS {
            let current = Throw::check().map(|()| steps.get_current_data.expect(REQUIRED)(iterator))?;
            if Throw::check().map(|()| current.is_null())? {
                break;
            }
            let (value, mut key) = (Value::borrow(current).plain(), Value::from((*iterator).index as i64));
            steps.get_current_key.inspect(|get_key| get_key(iterator, key.as_mut_ptr()));
            Throw::check().and_then(|()| each(key.plain(), value))?;
            (*iterator).index += 1;
            Throw::check().map(|()| steps.move_forward.expect(REQUIRED)(iterator))?;
        }
    }
    Throw::check()
}
