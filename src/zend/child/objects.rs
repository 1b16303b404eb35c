//! Keeps the child from destructing or freeing those of its parent's objects that would act on it.
//!
//! A destructor would run twice, and freeing a connection says goodbye to the server on the parent's
//! socket. Such an object is *pinned*: it gets a reference that is never given up.
//!
//! Writing to an object copies its page of memory, though. So where a kind has many, they are only
//! listed, and that kind's destructor handler is replaced by one that pins an object when its turn comes.

use std::cell::RefCell;
use std::fs::File;
use std::os::unix::fs::FileExt;
use std::{mem, ptr, slice};

use prefetch_index::prefetch_index;

use crate::zend::native::stored;
use crate::zend::{Class, ffi};

type Object = *mut ffi::zend_object;
type Destructor = unsafe extern "C" fn(Object);

/// So many objects of each kind are pinned at once.
const FEW: usize = 1024;

/// How many objects ahead a walk asks for memory.
const LOOKAHEAD: u32 = 32;

thread_local! {
    static INHERITED: RefCell<Inherited> = const { RefCell::new(Inherited { listed: Vec::new(), kinds: Vec::new() }) };
}

struct Inherited {
    /// One bit for each handle. A listed object is never freed, so its handle is not reused.
    listed: Vec<u64>,
    kinds: Vec<Kind>,
}

/// The objects that share a table of handlers.
struct Kind {
    handlers: *const ffi::zend_object_handlers,
    count: usize,
    /// The handler that ours has replaced, if it has.
    replaced: Option<Destructor>,
}

/// # Safety
/// This must be a forked child, in which no collection is under way.
pub(super) unsafe fn protect_inherited() {
    // SAFETY: the objects are alive, and no PHP runs while they are read.
    INHERITED.with_borrow_mut(|inherited| unsafe {
        for object in live_objects() {
            if inherited.awaits_destructor(object) || has_foreign_state(object) {
                inherited.protect(object);
            }
        }
    });
}

/// # Safety
/// The script must be at its end.
pub(super) unsafe fn destruct_own() {
    // SAFETY: each object is alive, and the pin keeps it so through its destructor.
    unsafe {
        let is_own = |it: &Inherited, object: Object| !it.is_listed((*object).handle) && it.awaits_destructor(object);
        let own = || live_objects().filter(|&object| INHERITED.with_borrow(|inherited| is_own(inherited, object)));
        // A destructor may make an object that takes a handle which we have passed.
        let mut any_ran = true;
        while mem::take(&mut any_ran) {
            for object in own() {
                any_ran = true;
                pin(object);
                (*(*object).handlers).dtor_obj.inspect(|destructor| destructor(object));
            }
        }
    }
}

/// A fatal error marks every object as destructed, so a listed one would be freed without its turn.
pub(super) fn pin_listed_after_error() {
    // SAFETY: the objects are alive, and no PHP runs while they are read.
    INHERITED.with_borrow(|inherited| unsafe {
        live_objects().filter(|&it| inherited.is_listed((*it).handle) && is_destructed(it)).for_each(|it| pin(it));
    });
}

impl Inherited {
    fn is_listed(&self, handle: u32) -> bool {
        self.listed.get(handle as usize / 64).is_some_and(|word| word >> (handle % 64) & 1 == 1)
    }

    fn list(&mut self, handle: u32) {
        let word = handle as usize / 64;
        self.listed.resize(self.listed.len().max(word + 1), 0);
        self.listed[word] |= 1 << (handle % 64);
    }

    /// # Safety
    /// The object must be alive.
    unsafe fn protect(&mut self, object: Object) {
        // SAFETY: a live object has handlers.
        unsafe {
            let kind = self.kind((*object).handlers);
            kind.count += 1;
            if kind.count == FEW && kind.replaced.is_none() {
                kind.replaced = replace_destructor(kind.handlers);
            }
            if kind.replaced.is_some() && !is_destructed(object) { self.list((*object).handle) } else { pin(object) }
        }
    }

    fn kind(&mut self, handlers: *const ffi::zend_object_handlers) -> &mut Kind {
        let index = self.kinds.iter().position(|kind| kind.handlers == handlers).unwrap_or_else(|| {
            self.kinds.push(Kind { handlers, count: 0, replaced: None });
            self.kinds.len() - 1
        });
        &mut self.kinds[index]
    }

    /// The object's destructor handler as it was before we replaced any.
    ///
    /// # Safety
    /// The object must be alive.
    unsafe fn real_destructor(&self, object: Object) -> Option<Destructor> {
        // SAFETY: a live object has handlers.
        let (handlers, present) = unsafe { ((*object).handlers, (*(*object).handlers).dtor_obj?) };
        if !ptr::fn_addr_eq(present, pin_or_destruct as Destructor) {
            return Some(present);
        }
        self.kinds
            .iter()
            .find(|kind| kind.handlers == handlers)
            .map_or(Some(ffi::zend_objects_destroy_object), |kind| kind.replaced)
    }

    /// # Safety
    /// The object must be alive.
    unsafe fn awaits_destructor(&self, object: Object) -> bool {
        // SAFETY: a live object has a class.
        unsafe {
            let is_special =
                |handler: Destructor| !ptr::fn_addr_eq(handler, ffi::zend_objects_destroy_object as Destructor);
            !is_destructed(object)
                && (!(*(*object).ce).destructor.is_null() || self.real_destructor(object).is_some_and(is_special))
        }
    }
}

/// Returns the old handler, or `None` if the system does not allow the change.
///
/// # Safety
/// `handlers` must be a live table, which no other thread uses.
unsafe fn replace_destructor(handlers: *const ffi::zend_object_handlers) -> Option<Destructor> {
    // SAFETY: the table is alive.
    let (field, replaced) = unsafe { (&raw const (*handlers).dtor_obj, (*handlers).dtor_obj?) };
    // Through the kernel, since the table may be in read-only memory. That memory is the child's own.
    let memory = File::options().write(true).open("/proc/self/mem").ok()?;
    memory.write_all_at(&(pin_or_destruct as Destructor as usize).to_ne_bytes(), field.addr() as u64).ok()?;
    Some(replaced)
}

unsafe extern "C" fn pin_or_destruct(object: Object) {
    // SAFETY: the engine passes a live object, and frees none that a destructor has given a reference.
    unsafe {
        match INHERITED.with_borrow(|it| (it.is_listed((*object).handle), it.real_destructor(object))) {
            (true, _) => pin(object),
            (false, destructor) => _ = destructor.inspect(|destructor| destructor(object)),
        }
    }
}

/// # Safety
/// The object must be alive.
unsafe fn pin(object: Object) {
    // SAFETY: an extra reference only leaks.
    unsafe {
        (*object).gc.refcount += 1;
        (*object).gc.u.type_info |= ffi::IS_OBJ_DESTRUCTOR_CALLED;
    }
}

/// # Safety
/// The object must be alive.
unsafe fn is_destructed(object: Object) -> bool {
    // SAFETY: the caller vouches for the pointer.
    unsafe { (*object).gc.u.type_info & ffi::IS_OBJ_DESTRUCTOR_CALLED != 0 }
}

/// Whether freeing the object runs an extension's code. That of closures and leaves only releases values.
///
/// # Safety
/// The object must be alive.
unsafe fn has_foreign_state(object: Object) -> bool {
    // SAFETY: a live object has a class and handlers.
    unsafe {
        let standard = ffi::std_object_handlers.free_obj.map(|handler| handler as usize);
        (*object).gc.u.type_info & ffi::GC_NOT_COLLECTABLE == 0
            && (*object).ce != Class::closure().as_ptr()
            && (*(*object).handlers).free_obj.map(|handler| handler as usize) != standard
    }
}

/// With those that are made along the way.
fn live_objects() -> impl Iterator<Item = Object> {
    // SAFETY: the globals are this thread's.
    let handles = (1..).take_while(|&handle| handle < unsafe { (*ffi::executor()).objects_store.top });
    handles.inspect(|&handle| prefetch(handle + LOOKAHEAD)).filter_map(stored)
}

/// Starts to load an object's header. Waiting for those is most of the time of a walk.
fn prefetch(handle: u32) {
    // SAFETY: places below `top` are set. What they hold is only an address here, with no bytes to read.
    unsafe {
        let store = &raw const (*ffi::executor()).objects_store;
        if handle < (*store).top {
            let header: *const u8 = (*(*store).object_buckets.add(handle as usize)).cast();
            prefetch_index(slice::from_raw_parts(header, 0), 0);
        }
    }
}
