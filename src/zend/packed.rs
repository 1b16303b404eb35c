//! A PHP value in ten bytes, for structures that hold millions.

use std::ffi::c_void;
use std::mem::ManuallyDrop;

use super::{Value, ffi};

/// How many elements of nested arrays are looked at, before a value is taken to be one that can cycle.
const LOOKED_AT: u32 = 32;

/// Owns one reference, as a [`Value`] does.
#[repr(C, packed)]
pub struct Packed {
    payload: *mut c_void,
    /// The low half of the zval's; the other half is always zero.
    type_info: u16,
}

/// A bit of `type_info` that the engine does not use.
const CAN_CYCLE: u16 = 1 << 15;

impl Packed {
    #[inline]
    pub fn new(value: Value) -> Self {
        let mark = if value.can_cycle() && !is_plain_data(&value, &mut { LOOKED_AT }) { CAN_CYCLE } else { 0 };
        let (payload, type_info) = value.into_parts();
        Self { payload, type_info: type_info as u16 | mark }
    }

    /// False also for a small array of scalars, which the cycle collector need not be shown.
    #[inline]
    pub fn can_cycle(&self) -> bool {
        self.type_info & CAN_CYCLE != 0
    }

    /// A view as a value, which takes no reference of its own.
    #[inline]
    pub(super) fn lend(&self) -> ManuallyDrop<Value> {
        // SAFETY: these are the parts of a value, which is never dropped.
        ManuallyDrop::new(unsafe { Value::from_raw(self.payload, (self.type_info & !CAN_CYCLE).into()) })
    }

    #[inline]
    pub fn get(&self) -> Value {
        Value::clone(&self.lend())
    }

    #[inline]
    pub fn into_value(self) -> Value {
        ManuallyDrop::into_inner(ManuallyDrop::new(self).lend())
    }
}

/// Whether it holds no object, resource or PHP reference. An array stays so while we refer to it,
/// since PHP copies a shared array to change it.
fn is_plain_data(value: &Value, budget: &mut u32) -> bool {
    const PACKED: u32 = 1 << 2;
    let Some(table) = value.pointer::<ffi::HashTable>(ffi::IS_ARRAY).filter(|_| value.counted().is_some()) else {
        return value.kind() <= ffi::IS_ARRAY;
    };
    // SAFETY: the value keeps the array alive, and no PHP runs. Its first `nNumUsed` elements each
    // start with a zval, which is undefined in a gap.
    unsafe {
        let Some(left) = budget.checked_sub((*table).nNumUsed) else { return false };
        *budget = left;
        let is_list = cfg!(php82) && (*table).u.flags & PACKED != 0;
        let size = if is_list { size_of::<ffi::zval>() } else { size_of::<ffi::Bucket>() };
        #[cfg(php82)]
        let first = (*table).__bindgen_anon_1.arData;
        #[cfg(not(php82))]
        let first = (*table).arData;
        let element = |index| Value::borrow(first.byte_add(index * size).cast());
        (0..(*table).nNumUsed as usize).all(|index| is_plain_data(element(index), budget))
    }
}

impl Default for Packed {
    #[inline]
    fn default() -> Self {
        Self::new(Value::NULL)
    }
}

impl Clone for Packed {
    fn clone(&self) -> Self {
        Self { payload: self.get().into_parts().0, type_info: self.type_info }
    }
}

impl Drop for Packed {
    #[inline]
    fn drop(&mut self) {
        drop(ManuallyDrop::into_inner(self.lend()));
    }
}
