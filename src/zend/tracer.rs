//! Shows the cycle collector what a native object holds.

use std::cell::Cell;
use std::mem::ManuallyDrop;
use std::ptr;

use super::{Callback, Obj, Value, ValueCell, ffi};

thread_local! {
    /// What was traced last. The collector is done with it before it asks for more. The engine has
    /// a buffer for this, but growing that can hit `memory_limit` with counts half taken down.
    static TRACED: Cell<ManuallyDrop<Vec<ManuallyDrop<Value>>>> = const { Cell::new(ManuallyDrop::new(Vec::new())) };
}

/// Takes the values that a state owns.
pub struct Tracer(Vec<ManuallyDrop<Value>>);

impl Tracer {
    pub(super) fn new() -> Self {
        const KEPT_CAPACITY: usize = 4096;
        let mut values = ManuallyDrop::into_inner(TRACED.take());
        values.clear();
        values.shrink_to(KEPT_CAPACITY);
        Self(values)
    }

    #[inline]
    pub(super) fn value(&mut self, value: &Value) {
        if value.counted().is_some() {
            // SAFETY: the copy takes no reference, and is never dropped.
            self.0.push(ManuallyDrop::new(unsafe { ptr::read(value) }));
        }
    }

    #[inline]
    pub fn object<T>(&mut self, object: &Obj<T>) {
        self.value(&object.lend());
    }

    pub fn callback(&mut self, callback: &Callback) {
        self.object(&callback.0);
    }

    pub fn cell(&mut self, cell: &ValueCell) {
        // SAFETY: no PHP runs while the contents are borrowed.
        self.value(unsafe { &*cell.0.get() });
    }

    /// Where the values start, and how many there are. They last until the next tracer is made.
    pub(super) fn finish(mut self) -> (*mut ffi::zval, usize) {
        let traced = (self.0.as_mut_ptr().cast(), self.0.len());
        TRACED.set(ManuallyDrop::new(self.0));
        traced
    }
}
