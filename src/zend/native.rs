//! PHP objects that hold a Rust value, which sits just before the engine's part of the object.

use std::cell::UnsafeCell;
use std::marker::PhantomData;
use std::mem::MaybeUninit;
use std::num::NonZeroU32;
use std::ops::Deref;
use std::ptr;

use super::{ClassSlot, Obj, Object, Result, Tracer, Value, ffi};

/// The Rust state of a PHP class. It exists from `new` on, whether or not a constructor runs, and
/// is only ever shared, because PHP code can reach it again from inside any call.
pub trait Native: Default + 'static {
    /// What `clone` copies into a fresh state. Without it, the class can't be cloned.
    const CLONE: Option<fn(from: &Self, to: &Self)> = None;

    /// Whether objects start as [leaves](super::leaf) if their class allows it, so that the cycle
    /// collector ignores them. The state calls [`Obj::stop_being_leaf`] when it takes a value that
    /// [can cycle](Value::can_cycle).
    const STARTS_AS_LEAF: bool = false;

    fn native_class() -> &'static NativeClass<Self>;

    /// Gives up all that the state owns. This stands in for `Drop`, which never runs: the engine
    /// frees garbage in any order, so other objects may still reach the state afterwards.
    fn release(&self, _handle: Handle<Self>) {}

    /// Shows the cycle collector the fields that hold PHP values. Leave out only values that can
    /// neither be in a cycle nor run PHP code when they are freed: the collector would free the
    /// others at a time when no PHP code may run.
    fn trace(&self, _tracer: &mut Tracer) {}

    /// What `var_dump()` shows besides the properties.
    fn fields(&self) -> Vec<(&'static str, Value)> {
        Vec::new()
    }

    /// What `==` compares besides the properties.
    fn comparable(&self) -> Vec<Value> {
        self.fields().into_iter().map(|(_, value)| value).collect()
    }

    fn stopped_being_leaf(&self) {}
}

/// The class whose objects hold a `T`. They are told by their handler table.
pub struct NativeClass<T> {
    pub class: ClassSlot,
    handlers: UnsafeCell<MaybeUninit<ffi::zend_object_handlers>>,
    state: PhantomData<fn() -> T>,
}

// SAFETY: the handlers are written only while the module starts, before any thread runs PHP.
unsafe impl<T> Sync for NativeClass<T> {}

impl<T> NativeClass<T> {
    pub const fn new() -> Self {
        Self { class: ClassSlot::new(), handlers: UnsafeCell::new(MaybeUninit::uninit()), state: PhantomData }
    }

    #[inline]
    pub(super) fn handlers(&self) -> *mut ffi::zend_object_handlers {
        self.handlers.get().cast()
    }
}

/// How far before the engine's part the state starts.
pub(super) const fn offset<T>() -> usize {
    const { assert!(align_of::<T>() <= 8, "PHP aligns memory to 8 bytes") };
    size_of::<T>().next_multiple_of(8)
}

/// # Safety
/// `object` must hold a `T`, and its memory must last for `'a`.
#[inline]
pub(super) unsafe fn state<'a, T>(object: *mut ffi::zend_object) -> &'a T {
    // SAFETY: the state was written there when the object was created, and is never dropped.
    unsafe { &*object.byte_sub(offset::<T>()).cast() }
}

impl<T: Native> Deref for Obj<T> {
    type Target = T;

    #[inline]
    fn deref(&self) -> &T {
        // SAFETY: an `Obj<T>` is made only from an object that holds a `T`, and keeps it alive.
        unsafe { state(self.as_ptr()) }
    }
}

impl Object {
    #[inline]
    pub fn downcast<T: Native>(&self) -> Option<&Obj<T>> {
        // SAFETY: the object is alive. Only objects made with a `T` get these handlers, and the
        // layout of an `Obj` does not depend on `T`.
        unsafe {
            ptr::eq((*self.as_ptr()).handlers, T::native_class().handlers()).then(|| &*ptr::from_ref(self).cast())
        }
    }
}

impl<T: Native> Obj<T> {
    /// A new object with the default state.
    pub fn create() -> Result<Self> {
        let object = Object::blank(T::native_class().class.get())?;
        Ok(object.downcast::<T>().expect("a native class makes native objects").clone())
    }

    #[inline]
    pub fn handle(&self) -> Handle<T> {
        // SAFETY: this reference keeps the object alive.
        unsafe { Handle::of(self.as_ptr()) }
    }

    /// Starts to load the state, the engine's part and the first property into the cache.
    #[inline]
    pub fn prefetch(&self) {
        // SAFETY: the slice is empty, and starts inside the object. Prefetching reads nothing.
        let start: &[u8] = unsafe { std::slice::from_raw_parts(ptr::from_ref::<T>(self).cast(), 0) };
        let end = offset::<T>() + size_of::<ffi::zend_object>() - 1;
        (0..end).step_by(64).chain([end]).for_each(|byte| prefetch_index::prefetch_index(start, byte));
    }

    /// Starts to load the object's place in the engine's store, which freeing it writes to.
    #[inline]
    pub fn prefetch_for_free(&self) {
        // SAFETY: the store exists while it has this object, and the slice is empty.
        let (places, handle) = unsafe {
            (std::slice::from_raw_parts((*ffi::executor()).objects_store.object_buckets, 0), (*self.as_ptr()).handle)
        };
        prefetch_index::prefetch_index(places, handle as usize);
    }
}

/// A weak reference in four bytes: the object's place in the engine's store. Places are reused, so
/// holders forget a handle when its object is released; a stale one is wrong, but not unsafe.
pub struct Handle<T>(NonZeroU32, PhantomData<*const T>);

impl<T: Native> Handle<T> {
    /// # Safety
    /// `object` must point at an object.
    #[inline]
    pub(super) unsafe fn of(object: *mut ffi::zend_object) -> Self {
        // SAFETY: the store never hands out place 0.
        Self(unsafe { NonZeroU32::new_unchecked((*object).handle) }, PhantomData)
    }

    #[inline]
    pub fn upgrade(self) -> Option<Obj<T>> {
        // SAFETY: `stored` gives only objects that are alive, and the handlers tell their state.
        unsafe {
            let object = stored(self.0.get())?;
            let usable = ptr::eq((*object).handlers, T::native_class().handlers()) && !is_condemned(object.cast());
            usable.then(|| Obj::share(object))
        }
    }
}

impl<T> Clone for Handle<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Handle<T> {}

impl<T> PartialEq for Handle<T> {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

/// The live object at a place in the store, if any.
#[inline]
pub(super) fn stored(handle: u32) -> Option<*mut ffi::zend_object> {
    // SAFETY: places from 1 to below `top` are set: to an object, or to an odd number when free.
    unsafe {
        let store = &raw const (*ffi::executor()).objects_store;
        if handle == 0 || handle >= (*store).top {
            return None;
        }
        let object = *(*store).object_buckets.add(handle as usize);
        let alive = object.addr() & 1 == 0 && (*object).gc.u.type_info & ffi::IS_OBJ_FREE_CALLED == 0;
        alive.then_some(object)
    }
}

/// Whether the running collection will free this, whatever its count of references. Destructors
/// run in the meantime, and must not get hold of it. Only then is an entry of the buffer black.
///
/// # Safety
/// `counted` must point at the header of an object or an array.
#[inline]
pub(super) unsafe fn is_condemned(counted: *const ffi::zend_refcounted_h) -> bool {
    // SAFETY: the caller vouches for the pointer.
    let info = unsafe { (*counted).u.type_info };
    info & ffi::GC_ADDRESS != 0 && info & ffi::GC_COLOR == 0
}
