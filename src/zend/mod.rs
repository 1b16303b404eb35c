//! A safe interface to the PHP engine.
//!
//! Ground rules, for this module and all that use it:
//!
//! - Calling PHP, and dropping a [`Value`] or an [`Obj`], may run any PHP code, which may call back
//!   in, park its fiber for ever, or fork.
//! - Those, and anything that allocates PHP memory, may end in a fatal error, which jumps over Rust
//!   frames without running `Drop`. So no `&mut`, `RefCell` borrow or lock is held across them.
//! - PHP values belong to one request on one thread. They are not `Send`, and whoever keeps one
//!   outside a PHP object gives it up in [`Extension::end_request`].

#![allow(unsafe_code)]

mod argument;
mod array;
mod array_builder;
mod array_key;
mod busy;
mod call;
mod charge;
pub mod child;
mod class;
mod class_builder;
mod code;
mod collector;
mod construct;
pub mod engine;
mod error_log;
pub mod eval;
mod extension;
mod fast_compare;
mod ffi;
mod frames;
mod free;
mod function;
mod handlers;
pub mod ini;
mod instruction;
mod iterable;
mod leaf;
mod lifecycle;
mod method;
mod module;
mod native;
mod object;
mod packed;
mod property;
mod reference;
mod rethrow;
mod signal_hold;
mod signal_hooks;
mod signature;
mod stream;
mod throw;
mod tracer;
mod value;
#[cfg(php83)]
mod weak_map;

pub use argument::Argument;
pub use array::Array;
pub use array_builder::{ListBuilder, MapBuilder};
pub use array_key::ArrayKey;
pub use busy::{Busy, Ticket, era};
pub use call::Call;
pub use charge::Charge;
pub use class::{Class, ClassSlot};
pub use class_builder::{ClassBuilder, EnumSlot};
pub use code::Code;
pub use extension::{Extension, SignalCheck};
pub use frames::recursion_depth;
pub use function::{Callback, Function};
pub use instruction::{Instruction, Operand, Operator, Variable};
pub use iterable::Iterable;
pub use lifecycle::Startup;
pub use method::MethodCache;
pub(crate) use module::{entry, export};
pub use native::{Handle, Native, NativeClass};
pub use object::{Obj, Object};
pub use packed::Packed;
pub use reference::Reference;
pub use signal_hold::holding_signals;
pub use signal_hooks::watch_ticks;
pub use stream::Stream;
pub use throw::{Result, Throw};
pub use tracer::{Owned, Tracer};
pub use value::{Number, Value, ValueCell};
