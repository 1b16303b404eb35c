//! `mexti\KeyNode`.

use std::cell::Cell;

use super::format;
use super::link::Link;
use super::node::{AnyNode, Node};
use super::store::Turn;
use crate::heap::{Key, Rank};
use crate::zend::{
    Argument, Call, Class, ClassBuilder, Handle, Native, NativeClass, Number, Obj, Result, Startup, Throw, Tracer,
    Value, ValueCell,
};

pub fn declare(startup: &Startup) {
    ClassBuilder::new(startup, r"mexti\KeyNode")
        .extends(Node::native_class().class.get())
        .method("__construct(int|float $key = 0, mixed $value = null)", |call| {
            let key = call.arg_or(0, Key::default())?;
            this(call).set(key, Turn::Last, call.args().get(1).cloned().unwrap_or_default());
            Ok(())
        })
        .method("getKey(): ~int|float", |call| Ok(this(call).key()))
        .method("setKey(int|float $key): ~bool", |call| Ok(this(call).set_key(call.arg(0)?, Turn::Last)))
        .method("getValue(): ~mixed", |call| Ok(this(call).value.get()))
        .method(r"final compare(mexti\MinHeapNode $b): int", |call| match call.arg(0)? {
            AnyNode::Keyed(other) => Ok(this(call).key().rank(0).cmp(&other.key().rank(0)) as i64),
            AnyNode::Compared(other) => {
                let message = format!(r"must be of type mexti\KeyNode, {} given", other.class().name());
                Err(Throw::new(Class::type_error(), message).in_argument(0))
            }
        })
        .method("__serialize(): ~array", |call| Ok(format::save_node(this(call))))
        .method("__unserialize(array $data): ~void", |call| format::load_node(this(call), call.arg(0)?))
        .declare_native::<KeyNode>();
}

#[inline]
fn this(call: &Call) -> &Obj<KeyNode> {
    call.this()
}

/// The engine's part of the object follows, so what is used most comes last, to share its cache line.
#[derive(Default)]
#[repr(C)]
pub struct KeyNode {
    pub value: ValueCell,
    key: Cell<Key>,
    pub link: Link,
}

impl KeyNode {
    #[inline]
    pub fn key(&self) -> Key {
        self.key.get()
    }
}

impl Obj<KeyNode> {
    /// Returns whether the node is now on top of a heap.
    #[inline]
    fn set_key(&self, key: Key, turn: Turn) -> bool {
        self.key.set(key);
        self.link.with_heap(|heap| heap.rekey(self, turn)).unwrap_or(false)
    }

    #[inline]
    pub fn set(&self, key: Key, turn: Turn, value: Value) {
        if value.can_cycle() {
            self.stop_being_leaf();
        }
        self.set_key(key, turn);
        drop(self.value.replace(value));
    }
}

impl Native for KeyNode {
    const CLONE: Option<fn(&Self, &Self)> = Some(|from, to| {
        to.key.set(from.key());
        to.value.replace(from.value.get());
    });
    const STARTS_AS_LEAF: bool = true;

    fn native_class() -> &'static NativeClass<Self> {
        static CLASS: NativeClass<KeyNode> = NativeClass::new();
        &CLASS
    }

    #[inline]
    fn release(&self, _: Handle<Self>) {
        self.value.replace(Value::NULL);
    }

    fn trace(&self, tracer: &mut Tracer) {
        tracer.cell(&self.value);
    }

    fn fields(&self) -> Vec<(&'static str, Value)> {
        vec![("key", self.key().into()), ("value", self.value.get())]
    }

    /// PHP's `==` rounds an integer to compare it with a float; a rank does not.
    fn comparable(&self) -> Vec<Value> {
        let Rank { high, low } = self.key().rank(0);
        let signed = |half: u64| Value::from(half.cast_signed() ^ i64::MIN);
        vec![signed(high), signed(low), self.value.get()]
    }

    fn stopped_being_leaf(&self) {
        self.link.report_cycles();
    }
}

#[inline]
pub fn key_from(number: Number) -> Option<Key> {
    match number {
        Number::Int(int) => Some(Key::Int(int)),
        Number::Float(float) => (!float.is_nan()).then_some(Key::Float(float)),
    }
}

impl Argument<'_> for Key {
    #[inline]
    fn parse(value: &Value, call: &Call, index: u32) -> Result<Option<Self>> {
        Number::parse(value, call, index)?
            .map(|number| key_from(number).ok_or_else(|| call.bad_value(index, "must not be NAN")))
            .transpose()
    }
}

impl From<Key> for Value {
    #[inline]
    fn from(key: Key) -> Self {
        match key {
            Key::Int(int) => int.into(),
            Key::Float(float) => float.into(),
        }
    }
}
