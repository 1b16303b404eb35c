//! PHP values to and from the bytes that a store keeps.

use crate::store::Id;
use crate::store::packed::{DEEPEST_PAYLOAD, Item, LARGEST_PAYLOAD, Reader};
use crate::zend::{Array, ArrayKey, Class, MapBuilder, Result, Throw, Value};

pub(super) const DAMAGED: &str = "The entry is damaged: its payload can't be read";

/// Its errors say what a payload "must" be.
pub fn pack(value: &Value) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    write(value, &mut bytes, 0).map(|()| bytes)
}

fn write(value: &Value, bytes: &mut Vec<u8>, depth: usize) -> Result<()> {
    let Some(array) = value.array() else {
        let scalar = (value.is_null().then_some(Item::Null))
            .or_else(|| value.int().map(Item::Int))
            .or_else(|| value.bytes().map(Item::Bytes))
            .or_else(|| value.float().map(Item::Float))
            .or_else(|| value.bool().map(Item::Bool));
        let must = || format!("must hold only null, scalars and arrays, {} given", value.type_name());
        return write_item(scalar.ok_or_else(|| Throw::new(Class::type_error(), must()))?, bytes);
    };
    if depth == DEEPEST_PAYLOAD {
        let must = format!("must not hold itself, or more than {DEEPEST_PAYLOAD} levels of arrays");
        return Err(Throw::new(Class::value_error(), must));
    }
    let is_list = array.entries().zip(0..).all(|((key, _), index)| key.int() == Some(index));
    write_item(if is_list { Item::List(array.len()) } else { Item::Map(array.len()) }, bytes)?;
    array.entries().try_for_each(|(key, value)| {
        if !is_list {
            write(&key, bytes, depth)?;
        }
        write(&value, bytes, depth + 1)
    })
}

fn write_item(item: Item, bytes: &mut Vec<u8>) -> Result<()> {
    if !matches!(item, Item::Bytes(string) if string.len() > LARGEST_PAYLOAD) {
        item.write(bytes);
        if bytes.len() <= LARGEST_PAYLOAD {
            return Ok(());
        }
    }
    Err(Throw::new(Class::value_error(), "must not take more than 1 MiB"))
}

/// `None` if the bytes are damaged.
pub fn unpack(bytes: &[u8]) -> Option<Value> {
    let mut reader = Reader(bytes);
    (bytes.len() <= LARGEST_PAYLOAD).then(|| read(&mut reader, 0))?.filter(|_| reader.0.is_empty())
}

fn read(reader: &mut Reader, depth: usize) -> Option<Value> {
    Some(match reader.item()? {
        Item::Null => Value::NULL,
        Item::Bool(bool) => bool.into(),
        Item::Int(int) => int.into(),
        Item::Float(float) => float.into(),
        Item::Bytes(bytes) => bytes.into(),
        Item::List(_) | Item::Map(_) if depth == DEEPEST_PAYLOAD => return None,
        Item::List(count) => {
            Array::list((0..count).map(|_| read(reader, depth + 1)).collect::<Option<Vec<_>>>()?).into()
        }
        Item::Map(count) => {
            // Read first, so that a damaged count takes no memory.
            let pair = |_| Some((read(reader, DEEPEST_PAYLOAD)?, read(reader, depth + 1)?));
            let (pairs, mut map) = ((0..count).map(pair).collect::<Option<Vec<_>>>()?, MapBuilder::with_room(count));
            pairs.into_iter().try_for_each(|(key, value)| map.add_if_new(&ArrayKey::of(&key)?, value).then_some(()))?;
            map.finish().into()
        }
    })
}

/// An integer if PHP would make it one as an array's key, and else a string.
pub fn array_key(bytes: &[u8]) -> Value {
    ArrayKey::of(&bytes.into()).map(|key| key.to_value()).into()
}

/// Null for a cron task.
pub fn id_value(id: &Id) -> Value {
    id.given().map(array_key).into()
}
