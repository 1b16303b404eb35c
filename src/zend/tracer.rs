//! Shows the cycle collector what a native object holds.
//!
//! The collector takes one off the count of each value that it is shown. So a value that is shown
//! twice, or by two objects, would be freed while in use. Here neither can be written: a field must
//! lie in the state itself and is taken once, and what is in it is named by exclusive references.

use std::cell::{Cell, RefCell};
use std::marker::PhantomData;
use std::mem::{self, ManuallyDrop};
use std::ops::Range;
use std::ptr;

use super::{Callback, Obj, Packed, Value, ValueCell, ffi};

type Values = Vec<ManuallyDrop<Value>>;

thread_local! {
    /// What was traced last. The collector is done with it before it asks for more. The engine has
    /// a buffer for this, but growing that can hit `memory_limit` with counts half taken down.
    static TRACED: Cell<ManuallyDrop<Values>> = const { Cell::new(ManuallyDrop::new(Vec::new())) };
}

/// Takes the fields of one state.
pub struct Tracer {
    values: Values,
    /// The addresses of the state.
    state: Range<usize>,
    /// One bit for each word of the state that has been taken.
    taken: u128,
}

/// Takes the values in one field, which stays borrowed for `'a`.
pub struct Owned<'a>(Values, PhantomData<Cell<&'a ()>>);

impl Tracer {
    pub(super) fn over<T>(state: &T, trace: fn(&T, &mut Self)) -> Self {
        const KEPT_CAPACITY: usize = 4096;
        const { assert!(size_of::<T>() < u128::BITS as usize * size_of::<usize>(), "the state is too large") };
        let mut values = ManuallyDrop::into_inner(TRACED.take());
        values.clear();
        values.shrink_to(KEPT_CAPACITY);
        let start = ptr::from_ref(state).addr();
        let mut tracer = Self { values, state: start..start + size_of::<T>(), taken: 0 };
        trace(state, &mut tracer);
        tracer
    }

    pub fn cell(&mut self, cell: &ValueCell) {
        if self.take(cell) {
            // SAFETY: no PHP runs while the contents are borrowed.
            self.value(unsafe { &*cell.0.get() });
        }
    }

    /// `list` names the values in the field.
    pub fn field<T>(&mut self, field: &RefCell<T>, list: impl for<'a> FnOnce(&'a mut T, &mut Owned<'a>)) {
        if let Some(mut contents) = field.try_borrow_mut().ok().filter(|_| self.take(field)) {
            let mut owned = Owned(mem::take(&mut self.values), PhantomData);
            list(&mut contents, &mut owned);
            self.values = owned.0;
        }
    }

    /// Whether this is a part of the state that was not taken before.
    fn take<T>(&mut self, field: &T) -> bool {
        let Some(offset) = ptr::from_ref(field).addr().checked_sub(self.state.start) else { return false };
        if offset + size_of::<T>() > self.state.len() {
            return false;
        }
        let words = ((1 << (size_of::<T>() / size_of::<usize>())) - 1) << (offset / size_of::<usize>());
        let is_new = self.taken & words == 0;
        self.taken |= words;
        is_new
    }

    pub(super) fn value(&mut self, value: &Value) {
        push(&mut self.values, value);
    }

    /// Where the values start, and how many there are. They last until the next tracer is made.
    pub(super) fn finish(mut self) -> (*mut ffi::zval, usize) {
        let traced = (self.values.as_mut_ptr().cast(), self.values.len());
        TRACED.set(ManuallyDrop::new(self.values));
        traced
    }
}

impl<'a> Owned<'a> {
    #[inline]
    pub fn object<T>(&mut self, object: &'a mut Obj<T>) {
        push(&mut self.0, &object.lend());
    }

    #[inline]
    pub fn packed(&mut self, value: &'a mut Packed) {
        push(&mut self.0, &value.lend());
    }

    pub fn callback(&mut self, callback: &'a mut Callback) {
        self.object(&mut callback.0);
    }
}

#[inline]
fn push(values: &mut Values, value: &Value) {
    if value.counted().is_some() {
        // SAFETY: the copy takes no reference, and is never dropped.
        values.push(ManuallyDrop::new(unsafe { ptr::read(value) }));
    }
}
