//! Hooks at the places where pcntl runs or changes signal handlers.
//!
//! Inside a pcntl handler all signals are blocked, and if they are let through, pcntl overlooks
//! those that arrive. So the extension does its work just *after* pcntl's, in one of these hooks.

use std::cell::Cell;
use std::ffi::{c_int, c_void};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicPtr, Ordering::Relaxed};
use std::{mem, ptr};

use super::throw::from_engine;
use super::{Call, Extension, Function, SignalCheck, Startup, Value, child, engine, ffi, signal_hold};
use crate::os::signal;

type Interrupt = unsafe extern "C" fn(*mut ffi::zend_execute_data);
type Handler = unsafe extern "C" fn(*mut ffi::zend_execute_data, *mut ffi::zval);

// What each hook replaced.
static INTERRUPT: AtomicPtr<()> = AtomicPtr::new(ptr::null_mut());
static DISPATCH: AtomicPtr<()> = AtomicPtr::new(ptr::null_mut());
static SIGNAL: AtomicPtr<()> = AtomicPtr::new(ptr::null_mut());

static TICK: OnceLock<extern "C" fn(c_int, *mut c_void)> = OnceLock::new();

thread_local! {
    static WATCHES_TICKS: Cell<bool> = const { Cell::new(false) };
    /// The script called `pcntl_signal_dispatch()` while signals were held back.
    static SCRIPT_CHECKED: Cell<bool> = const { Cell::new(false) };
}

/// This can't wait until the hooks are needed: the JIT compiles their addresses in.
pub(super) fn install<E: Extension>(_: &Startup) {
    // SAFETY: no thread runs PHP yet.
    let previous = unsafe { (&raw mut ffi::zend_interrupt_function).replace(Some(interrupt::<E>)) };
    INTERRUPT.store(previous.map_or(ptr::null_mut(), |hook| hook as *mut ()), Relaxed);
    wrap("pcntl_signal_dispatch", dispatch::<E>, &DISPATCH);
    wrap("pcntl_signal", signal::<E>, &SIGNAL);
    TICK.get_or_init(|| tick::<E>);
}

fn wrap(name: &str, hook: Handler, replaced: &AtomicPtr<()>) {
    if let Some(function) = Function::find(name) {
        // SAFETY: the function is internal, and no thread runs PHP yet.
        let previous = unsafe { (*function.as_ptr()).internal_function.handler.replace(hook) };
        replaced.store(previous.map_or(ptr::null_mut(), |handler| handler as *mut ()), Relaxed);
    }
}

/// The engine drops its tick functions at the end of each request.
pub(super) fn reset() {
    WATCHES_TICKS.set(false);
    SCRIPT_CHECKED.set(false);
}

/// For the rest of the request, also calls [`Extension::signals_checked`] under `declare(ticks=N)`,
/// where pcntl runs handlers too. This slows every tick down, so it is off until it is asked for.
pub fn watch_ticks() {
    if let Some(&tick) = TICK.get().filter(|_| !WATCHES_TICKS.replace(true)) {
        // SAFETY: the engine only adds the function to a list, after pcntl's.
        unsafe { ffi::php_add_tick_function(tick, ptr::null_mut()) };
    }
}

fn checked<E: Extension>(by: SignalCheck) {
    let by_script = SCRIPT_CHECKED.take() || by == SignalCheck::Script;
    if signal_hold::must_wait() {
        return SCRIPT_CHECKED.set(by_script);
    }
    from_engine(|| {
        if let Err(throw) = E::signals_checked(if by_script { SignalCheck::Script } else { SignalCheck::Engine }) {
            // SAFETY: only a hook lies between here and the engine.
            unsafe { engine::end_script(throw) };
        }
        Ok(())
    });
}

extern "C" fn tick<E: Extension>(_: c_int, _: *mut c_void) {
    checked::<E>(SignalCheck::Engine);
}

unsafe extern "C" fn interrupt<E: Extension>(frame: *mut ffi::zend_execute_data) {
    if let Some(message) = E::interrupted() {
        // pcntl blocks it, with all others, while one of its handlers runs.
        signal::unblock(signal::deadline_signal());
        // SAFETY: only this hook lies between here and the engine.
        unsafe { engine::fatal_error(&message) };
    }
    if signal_hold::must_wait() {
        return;
    }
    // SAFETY: this is null or the hook that ours replaced, called as the engine would.
    unsafe {
        if let Some(previous) = mem::transmute::<*mut (), Option<Interrupt>>(INTERRUPT.load(Relaxed)) {
            previous(frame);
        }
    }
    checked::<E>(SignalCheck::Engine);
}

/// # Safety
/// The frame and result must be those of a call to the function whose handler was `replaced`.
unsafe fn call_replaced(replaced: &AtomicPtr<()>, frame: *mut ffi::zend_execute_data, result: *mut ffi::zval) {
    // SAFETY: `wrap` stored null or a handler.
    unsafe {
        if let Some(handler) = mem::transmute::<*mut (), Option<Handler>>(replaced.load(Relaxed)) {
            handler(frame, result);
        }
    }
}

unsafe extern "C" fn dispatch<E: Extension>(frame: *mut ffi::zend_execute_data, result: *mut ffi::zval) {
    // SAFETY: the engine is calling that function.
    unsafe { call_replaced(&DISPATCH, frame, result) };
    checked::<E>(SignalCheck::Script);
}

unsafe extern "C" fn signal<E: Extension>(frame: *mut ffi::zend_execute_data, result: *mut ffi::zval) {
    // SAFETY: the engine is calling that function, and passes a null zval for the result.
    unsafe {
        let taken = from_engine(|| match Call::from_raw(frame).args() {
            [signal, handler, ..] => {
                // pcntl also takes a number that is written as a string.
                let signal = signal.int().or_else(|| str::from_utf8(signal.bytes()?).ok()?.parse().ok()).unwrap_or(0);
                let is_taken = E::takes_signal_handler(signal, handler)?;
                if !is_taken {
                    child::note_signal_handler(signal, handler);
                }
                Ok(is_taken)
            }
            _ => Ok(false),
        });
        match taken {
            Some(true) => Value::from(true).move_to(result),
            Some(false) => call_replaced(&SIGNAL, frame, result),
            None => {}
        }
    }
}
