//! The names of the keys, and the bytes that the scripts take and give. lua/common.lua has the same.

use std::fmt::Write;

use crate::store::name::{Id, Name};
use crate::store::record::Record;
use crate::store::time::Micros;
use crate::store::{Claim, Entry, Fate, NewEntry, Origin};

const PARTS: [&str; 12] = [
    "task", "queue", "entries", "failed", "held", "changed", "leases", "claims", "workers", "runs", "failures", "clock",
];

pub struct Keys {
    namespace: String,
    /// The set of the namespace's tasks. It is also the name of its channel.
    pub tasks: String,
}

impl Keys {
    pub fn new(namespace: &Name) -> Self {
        let namespace = escape(namespace);
        Self { tasks: format!("mexti:scheduler:{namespace}:tasks"), namespace }
    }

    /// They share a hash tag.
    pub fn of(&self, task: &Name) -> [String; PARTS.len()] {
        let prefix = format!("mexti:scheduler:{{{}:{}}}:", self.namespace, escape(task));
        PARTS.map(|part| [&prefix, part].concat())
    }
}

/// So that no name can end the hash tag, or pass for another namespace's.
fn escape(name: &Name) -> String {
    name.bytes().iter().fold(String::new(), |mut text, &byte| {
        if byte.is_ascii_graphic() && !b"%:{}".contains(&byte) {
            text.push(byte.into());
        } else {
            let _ = write!(text, "%{byte:02X}");
        }
        text
    })
}

/// Lua has only doubles.
fn double(time: Micros) -> [u8; 8] {
    (time.0 as f64).to_be_bytes()
}

pub fn pack_entry(entry: &NewEntry) -> Vec<u8> {
    [&double(entry.time)[..], &double(entry.time), &[0; 5], &entry.payload].concat()
}

/// `None` for removal, which needs only the id.
pub fn pack_fate(fate: Fate) -> Option<Vec<u8>> {
    match fate {
        Fate::Remove => None,
        Fate::Fail => Some(b"f".into()),
        Fate::Wait { time, failures, alone } => {
            Some([&double(time)[..], &failures.to_be_bytes(), &[alone.into()]].concat())
        }
    }
}

pub fn pack_record(record: &Record) -> Vec<u8> {
    [if record.ending.status.is_failure() { b"f" } else { b"r" }, &record.pack()[..]].concat()
}

pub fn unpack_record(bytes: &[u8]) -> Option<Record> {
    Record::unpack(bytes.get(1..)?)
}

/// The origin, the lease's name and record, and the ids and records of its entries.
pub type ClaimReply = (usize, String, Vec<u8>, Vec<Vec<u8>>, Vec<Option<Vec<u8>>>);

pub fn unpack_claim((origin, lease, record, ids, entries): ClaimReply) -> Option<Claim> {
    let mut fields = Fields(&record);
    let (token, since, _first_entry, [batch], _step_and_count) =
        (fields.time()?, fields.time()?, fields.take::<12>()?, fields.take()?, fields.take::<8>()?);
    let entries = ids.into_iter().zip(entries).map(|(id, record)| unpack_entry(Id(id), &record.unwrap_or_default()));
    Some(Claim {
        origin: *[Origin::New, Origin::Repeated, Origin::Lapsed].get(origin)?,
        lease,
        token: token.0,
        since,
        host: String::from_utf8_lossy(fields.0).into_owned(),
        is_batch: batch != 0,
        entries: entries.collect(),
        ..Claim::default()
    })
}

/// One that is too short is left without a payload, so that it fails alone.
fn unpack_entry(id: Id, record: &[u8]) -> Entry {
    let mut fields = Fields(record);
    let mut read = || Some((fields.time()?, fields.time()?, fields.take()?, fields.take::<1>()?, fields.0));
    let (time, due, failures, [alone], payload) = read().unwrap_or_default();
    Entry {
        id,
        time,
        due,
        failures: u32::from_be_bytes(failures),
        alone: alone != 0,
        payload: payload.into(),
        series: None,
    }
}

struct Fields<'a>(&'a [u8]);

impl Fields<'_> {
    fn take<const N: usize>(&mut self) -> Option<[u8; N]> {
        self.0.split_off(..N)?.try_into().ok()
    }

    fn time(&mut self) -> Option<Micros> {
        self.take().map(|bytes| Micros(f64::from_be_bytes(bytes) as i64))
    }
}
