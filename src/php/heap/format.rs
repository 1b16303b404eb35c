//! What `serialize()` stores. Released formats must stay readable: see docs/heap.md.
//!
//! Version 1 of a heap is `[1, nodes, turns, properties]`, and of a `KeyNode`
//! `[1, key, value, properties]`.

use std::iter;

use super::Error;
use super::key_node::{KeyNode, key_from};
use super::node::AnyNode;
use super::store::{Store, Turn};
use crate::heap::Key;
use crate::zend::{Array, Number, Obj, Result, Throw, Value};

const VERSION: i64 = 1;

/// Half of all turns, which leaves the other half for the heap's later life.
const TURN_LIMIT: u64 = 1 << (Key::TURN_BITS - 1);

pub fn save_node(node: &Obj<KeyNode>) -> Array {
    pack(node, node.key().into(), node.value.get())
}

pub fn save_heap(heap: &Obj<Store>) -> Array {
    let turns = Array::list(heap.turns().into_iter().map(|turn| turn as i64));
    pack(heap, heap.nodes().into(), turns.into())
}

pub fn load_node(node: &Obj<KeyNode>, data: &Array) -> Result<()> {
    let (key, value, properties) = unpack(node, data)?;
    let key = Number::of(&key).and_then(key_from).ok_or_else(|| malformed(node, "the key is not a number"))?;
    node.restore_properties(&properties)?;
    // In a cycle, the heap may have been restored first, and has then given the node its turn.
    node.set(key, Turn::Kept, value);
    Ok(())
}

pub fn load_heap(heap: &Obj<Store>, data: &Array) -> Result<()> {
    let (nodes, turns, properties) = unpack(heap, data)?;
    let (Some(nodes), Some(turns)) = (nodes.array(), turns.array()) else {
        return Err(malformed(heap, "the nodes and their turns must be arrays"));
    };
    if heap.len() > 0 {
        return Err(malformed(heap, "the heap is not empty"));
    }
    let loaded = load_nodes(heap, nodes, turns).and_then(|()| heap.restore_properties(&properties));
    if loaded.is_err() {
        heap.clear()?;
    }
    loaded
}

fn load_nodes(heap: &Obj<Store>, nodes: &Array, turns: &Array) -> Result<()> {
    let turns = turns.values().map(|turn| u64::try_from(turn.int()?).ok().filter(|&turn| turn < TURN_LIMIT));
    for (node, turn) in nodes.values().zip(turns.chain(iter::repeat(None))) {
        let node = node.object().and_then(AnyNode::of).ok_or_else(|| malformed(heap, "an entry is not a node"))?;
        if node.link().is_linked() {
            return Err(malformed(heap, "a node is listed twice, or is in another heap"));
        }
        let turn = match node {
            AnyNode::Keyed(_) => turn.ok_or_else(|| malformed(heap, "a KeyNode has no valid turn"))?,
            AnyNode::Compared(_) => 0,
        };
        heap.restore(node, turn)?;
    }
    Ok(())
}

fn pack<T>(object: &Obj<T>, first: Value, second: Value) -> Array {
    Array::list([VERSION.into(), first, second, object.properties().into()])
}

fn unpack<T>(object: &Obj<T>, data: &Array) -> Result<(Value, Value, Array)> {
    let mut fields = data.values();
    match fields.next().and_then(|version| version.int()) {
        Some(VERSION) => {}
        Some(other) => return Err(malformed(object, &format!("format version {other} is unknown"))),
        None => return Err(malformed(object, "the format version is missing")),
    }
    let (first, second) = (fields.next(), fields.next());
    let properties = fields.next().and_then(|properties| properties.array().cloned());
    match (first, second, properties) {
        (Some(first), Some(second), Some(properties)) if data.len() == 4 => Ok((first, second, properties)),
        _ => Err(malformed(object, "it must have four fields, of which the last is an array")),
    }
}

fn malformed<T>(object: &Obj<T>, cause: &str) -> Throw {
    Error::Malformed { class: object.class().name(), cause: cause.into() }.into()
}
