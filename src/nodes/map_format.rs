//! What `serialize()` stores of a `PriorityMap`. Released formats must stay readable: see
//! docs/reference/heap.md.
//!
//! Version 1 is `[1, highestFirst, ids, priorities, values]`: three lists in the order of leaving.

use super::error::Error;
use super::key::key_in;
use super::map::PriorityMap;
use crate::zend::{Array, ArrayKey, Result, Throw, Value};

const VERSION: i64 = 1;

pub fn save(map: &PriorityMap) -> Array {
    let highest_first = map.is_highest_first();
    let [ids, priorities, values] = map.columns().map(Value::from);
    Array::list([VERSION.into(), highest_first.into(), ids, priorities, values])
}

pub fn load(map: &PriorityMap, data: &Array) -> Result<()> {
    let (highest_first, columns) = unpack(data)?;
    let old_order = map.is_highest_first();
    if map.len() > 0 {
        return Err(malformed("the map is not empty"));
    }
    let loaded = map.set_order(highest_first).and_then(|()| load_entries(map, &columns));
    if loaded.is_err() {
        map.clear();
        map.set_order(old_order)?;
    }
    loaded
}

fn unpack(data: &Array) -> Result<(bool, [Array; 3])> {
    let fields: Vec<Value> = data.values().take(6).collect();
    match fields.first().and_then(Value::int) {
        Some(VERSION) => {}
        Some(other) => return Err(malformed(&format!("format version {other} is unknown"))),
        None => return Err(malformed("the format version is missing")),
    }
    let [_, order, ids, priorities, values] = &fields[..] else { return Err(malformed("it must have five fields")) };
    let highest_first = order.bool().ok_or_else(|| malformed("the order is not a bool"))?;
    match [ids, priorities, values].map(Value::array) {
        [Some(ids), Some(priorities), Some(values)] if ids.len() == priorities.len() && ids.len() == values.len() => {
            Ok((highest_first, [ids, priorities, values].map(Array::clone)))
        }
        _ => Err(malformed("the ids, priorities and values must be arrays of one length")),
    }
}

fn load_entries(map: &PriorityMap, [ids, priorities, values]: &[Array; 3]) -> Result<()> {
    for ((id, priority), value) in ids.values().zip(priorities.values()).zip(values.values()) {
        let id = ArrayKey::of(&id).ok_or_else(|| malformed("an id is neither an integer nor a string"))?;
        let priority = key_in(&priority).ok_or_else(|| malformed("a priority is not a number"))?;
        if map.has(&id) {
            return Err(malformed("an id is listed twice"));
        }
        map.set(&id, priority, &value)?;
    }
    Ok(())
}

fn malformed(cause: &str) -> Throw {
    Error::Malformed { class: r"mexti\PriorityMap".into(), cause: cause.into() }.into()
}
