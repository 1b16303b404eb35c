//! What `serialize()` stores. Released formats must stay readable: see docs/reference/heap.md.
//!
//! Version 1 of a heap is `[1, nodes, sequence numbers, properties]`, and of a `KeyNode`
//! `[1, key, value, properties]`.

use std::iter;

use super::any_node::AnyNode;
use super::error::Error;
use super::key::key_in;
use super::keyed::Ties;
use super::state::{KeyNode, MinHeap};
use crate::heap::Key;
use crate::zend::{Array, Obj, Result, Throw, Value};

const VERSION: i64 = 1;

/// Half of all sequence numbers, which leaves the other half for the heap's later life.
const SEQUENCE_LIMIT: u64 = 1 << (Key::SEQUENCE_BITS - 1);

pub fn save_node(node: &Obj<KeyNode>) -> Array {
    pack(node, node.key().into(), node.value())
}

pub fn save_heap(heap: &Obj<MinHeap>) -> Array {
    let sequences = Array::list(heap.keyed.ranks().into_iter().map(|rank| Key::sequence_of(rank) as i64));
    pack(heap, heap.nodes().into(), sequences.into())
}

pub fn load_node(node: &Obj<KeyNode>, data: &Array) -> Result<()> {
    let (key, value, properties) = unpack(node, data)?;
    let key = key_in(&key).ok_or_else(|| malformed(node, "the key is not a number"))?;
    node.restore_properties(&properties)?;
    // In a cycle, the heap may have been restored first, and has then given the node its place among ties.
    node.set(key, Ties::KeepsPlace, value);
    Ok(())
}

pub fn load_heap(heap: &Obj<MinHeap>, data: &Array) -> Result<()> {
    let (nodes, sequences, properties) = unpack(heap, data)?;
    let (Some(nodes), Some(sequences)) = (nodes.array(), sequences.array()) else {
        return Err(malformed(heap, "the nodes and their sequence numbers must be arrays"));
    };
    if heap.len() > 0 {
        return Err(malformed(heap, "the heap is not empty"));
    }
    let loaded = load_nodes(heap, nodes, sequences).and_then(|()| heap.restore_properties(&properties));
    if loaded.is_err() {
        heap.clear()?;
    }
    loaded
}

fn load_nodes(heap: &Obj<MinHeap>, nodes: &Array, sequences: &Array) -> Result<()> {
    let valid = |value: Value| u64::try_from(value.int()?).ok().filter(|&sequence| sequence < SEQUENCE_LIMIT);
    for (node, sequence) in nodes.values().zip(sequences.values().map(valid).chain(iter::repeat(None))) {
        let node = node.object().and_then(AnyNode::of).ok_or_else(|| malformed(heap, "an entry is not a node"))?;
        if node.link().is_linked() {
            return Err(malformed(heap, "a node is listed twice, or is in another heap"));
        }
        if matches!(node, AnyNode::Keyed(_)) && sequence.is_none() {
            return Err(malformed(heap, "a KeyNode has no valid sequence number"));
        }
        heap.restore(node, sequence)?;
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
