//! Frees native objects in bounded stack, however deeply they are nested.
//!
//! Freeing an object frees what it holds, by recursion. Past a certain depth we first take a
//! reference to each thing that it holds, so that the recursion stops there, and the frame above
//! releases those in a loop.

use std::cell::RefCell;
use std::mem::{self, ManuallyDrop};

use super::native::{is_condemned, state};
use super::object::slots;
use super::throw::from_engine;
use super::{Handle, Native, Tracer, Value, engine, ffi, leaf};

const MAX_DEPTH: u32 = 32;

thread_local! {
    /// How deep each fiber is that is in the middle of a free: a destructor may switch to another.
    static DEPTHS: ManuallyDrop<RefCell<Vec<(usize, u32)>>> = const { ManuallyDrop::new(RefCell::new(Vec::new())) };
    /// Each with the fiber that is to release it.
    static PUT_OFF: ManuallyDrop<RefCell<Vec<(usize, Value)>>> = const { ManuallyDrop::new(RefCell::new(Vec::new())) };
}

/// Forgets what a fatal error left behind. The memory of those values went with their request.
pub(super) fn reset() {
    DEPTHS.with(|depths| depths.take());
    PUT_OFF.with(|values| values.take()).into_iter().for_each(mem::forget);
}

pub(super) unsafe extern "C" fn free<T: Native>(object: *mut ffi::zend_object) {
    // SAFETY: the engine calls this once, with an object that holds a `T`.
    unsafe {
        if leaf::is_leaf(object) && (*object).properties.is_null() {
            return free_contents::<T>(object);
        }
        let fiber = engine::current_fiber();
        let depth = add_to_depth(fiber, 1);
        if depth > MAX_DEPTH {
            put_off_contents::<T>(object);
        }
        free_contents::<T>(object);
        if depth == MAX_DEPTH {
            while let Some(value) = take_put_off(fiber) {
                drop(value);
            }
        }
        add_to_depth(fiber, -1);
    }
}

fn take_put_off(fiber: usize) -> Option<Value> {
    PUT_OFF.with(|values| {
        let mut values = values.borrow_mut();
        let index = values.iter().rposition(|&(owner, _)| owner == fiber)?;
        Some(values.remove(index).1)
    })
}

/// Returns the new depth.
fn add_to_depth(fiber: usize, change: i32) -> u32 {
    DEPTHS.with(|depths| {
        let mut depths = depths.borrow_mut();
        let index = depths.iter().rposition(|&(known, _)| known == fiber);
        let depth = index.map_or(0, |index| depths.swap_remove(index).1).saturating_add_signed(change);
        if depth > 0 {
            depths.push((fiber, depth));
        }
        depth
    })
}

#[inline]
unsafe fn free_contents<T: Native>(object: *mut ffi::zend_object) {
    // SAFETY: the object's memory lasts until `free` returns.
    unsafe {
        // First, since it clears weak references, through which a destructor could get the object.
        ffi::zend_object_std_dtor(object);
        from_engine(|| {
            state::<T>(object).release(Handle::of(object));
            Ok(())
        });
    }
}

#[cold]
unsafe fn put_off_contents<T: Native>(object: *mut ffi::zend_object) {
    // SAFETY: the object still owns all these values, and no PHP runs while they are read.
    unsafe {
        let (start, count) = Tracer::over(state(object), T::trace).finish();
        (0..count).for_each(|index| put_off(Value::borrow(start.add(index))));
        slots(object).iter().for_each(put_off);
        if !(*object).properties.is_null() {
            ffi::values((*object).properties).for_each(|value| put_off(Value::borrow(value)));
        }
    }
}

fn put_off(value: &Value) {
    if !value.can_cycle() {
        return;
    }
    let value = value.plain();
    // SAFETY: the copy keeps the header alive.
    if value.counted().is_some_and(|counted| unsafe { is_condemned(counted) }) {
        // The collector frees this by itself, and perhaps before we would let go of it.
        mem::forget(value);
    } else {
        PUT_OFF.with(|values| values.borrow_mut().push((engine::current_fiber(), value)));
    }
}
