//! The methods of `Scheduler` that set single entries, and how names and ids are read.

use std::mem;

use super::duration::{Seconds, Time};
use crate::store::time::micros;
use crate::store::{Id, LONGEST_NAME, Micros, Name, NewEntry};
use crate::timer::Nanos;
use crate::worker::{Scheduler, payload};
use crate::zend::{Argument, ArrayKey, Call, Class, Iterable, Result, Throw, Value};

/// 1 January 1678 in UTC. An earlier time would not be read back as it was given.
const EARLIEST: Nanos = Nanos::from_seconds(-9_214_560_000);

/// `atMany()` writes when it has so many entries, or so many bytes of payload.
const SHARE: usize = 500;
const SHARE_BYTES: usize = 1 << 20;

impl Argument<'_> for Name {
    fn parse(value: &Value, call: &Call, index: u32) -> Result<Option<Self>> {
        let name = |bytes| {
            Self::new(bytes).ok_or_else(|| call.bad_value(index, format!("must have 1 to {LONGEST_NAME} bytes")))
        };
        Vec::parse(value, call, index)?.map(name).transpose()
    }
}

impl Argument<'_> for Id {
    fn parse(value: &Value, call: &Call, index: u32) -> Result<Option<Self>> {
        let too_long = || call.bad_value(index, format!("must have at most {LONGEST_NAME} bytes"));
        ArrayKey::parse(value, call, index)?.map(|key| id_of(&key).ok_or_else(too_long)).transpose()
    }
}

/// An entry's time. PHP would make 1970 of null or false, as from a failed `strtotime()`, and the
/// entry would run at once.
pub struct Due(pub Micros);

impl Argument<'_> for Due {
    fn parse(value: &Value, call: &Call, index: u32) -> Result<Option<Self>> {
        if value.is_null() || value.bool().is_some() {
            return Ok(None);
        }
        match Time::parse(value, call, index)? {
            Some(Time(time)) if time < EARLIEST => Err(call.bad_value(index, "must be in the year 1678 or later")),
            time => Ok(time.map(|Time(time)| Self(micros(time)))),
        }
    }
}

/// `None` if it is too long.
pub fn id_of(key: &ArrayKey) -> Option<Id> {
    match key {
        ArrayKey::Int(int) => Id::new(int.to_string()),
        ArrayKey::String(string) => Id::new(string.bytes()?),
    }
}

pub fn at(call: &mut Call) -> Result<()> {
    let (task, entry) = task_and_entry(call)?;
    put(call, &task, &[entry])
}

pub fn add(call: &mut Call) -> Result<bool> {
    let (task, entry) = task_and_entry(call)?;
    call.this::<Scheduler>().change_entries(&task, |store| store.add(&task, &entry))
}

pub fn push(call: &mut Call) -> Result<Value> {
    let (task, payload) = (call.arg(0)?, payload_at(call, 1)?);
    let (Seconds(delay), id) = (call.arg_or(2, Seconds(Nanos::ZERO))?, Id::fresh());
    call.this::<Scheduler>().change_entries(&task, |store| store.push(&task, &id, micros(delay), &payload))?;
    Ok(payload::id_value(&id))
}

fn task_and_entry(call: &Call) -> Result<(Name, NewEntry)> {
    let (task, id, Due(time)) = (call.arg(0)?, call.arg(1)?, call.arg(2)?);
    Ok((task, NewEntry { id, time, payload: payload_at(call, 3)? }))
}

/// An optional `mixed $payload`.
pub fn payload_at(call: &Call, index: u32) -> Result<Vec<u8>> {
    payload::pack(call.args().get(index as usize).unwrap_or(&Value::NULL)).map_err(|throw| throw.in_argument(index))
}

pub fn at_many(call: &mut Call) -> Result<()> {
    let (task, entries): (Name, Iterable) = (call.arg(0)?, call.arg(1)?);
    // An array can be read twice, so a mistake in it changes nothing.
    if matches!(entries, Iterable::Array(array) if array.len() > 1) {
        entries.for_each(|key, value| read_entry(call, &key, &value).map(drop))?;
    }
    let (mut share, mut bytes) = (Vec::new(), 0);
    entries.for_each(|key, value| {
        let entry = read_entry(call, &key, &value)?;
        bytes += entry.payload.len();
        share.push(entry);
        if share.len() < SHARE && bytes < SHARE_BYTES {
            return Ok(());
        }
        bytes = 0;
        put(call, &task, &mem::take(&mut share))
    })?;
    if share.is_empty() { Ok(()) } else { put(call, &task, &share) }
}

fn put(call: &Call, task: &Name, entries: &[NewEntry]) -> Result<()> {
    call.this::<Scheduler>().change_entries(task, |store| store.put(task, entries))
}

/// `id => time`, or `id => [time, payload]`.
fn read_entry(call: &Call, key: &Value, value: &Value) -> Result<NewEntry> {
    let wrong_type = |must: &str, given: &Value| {
        Throw::new(Class::type_error(), format!("must {must}, {} given", given.type_name())).in_argument(1)
    };
    let id = id_of(&ArrayKey::of(key).ok_or_else(|| wrong_type("have only integers and strings as keys", key))?);
    let id = id.ok_or_else(|| call.bad_value(1, format!("must have ids of at most {LONGEST_NAME} bytes")))?;

    let pair: Option<Vec<_>> = value.array().map(|pair| pair.entries().take(3).collect());
    let (time, payload) = match pair.as_deref() {
        None => (value, &Value::NULL),
        Some([(first, time), (second, payload)]) if first.int() == Some(0) && second.int() == Some(1) => {
            (time, payload)
        }
        Some(_) => return Err(call.bad_value(1, "must hold times, or lists of a time and a payload")),
    };
    let parsed = Due::parse(time, call, 1)?;
    let Due(time) = parsed.ok_or_else(|| wrong_type("hold times of type DateTimeInterface|int|float", time))?;
    Ok(NewEntry { id, time, payload: payload::pack(payload).map_err(|throw| throw.in_argument(1))? })
}
