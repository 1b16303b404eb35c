//! What PostgreSQL's `NOTIFY` carries: the key of a task, in hexadecimal digits.

use crate::store::{Micros, Name};

pub const CHANNEL: &str = "mexti";

/// A notice makes commits take turns, so none is sent for an entry that is further off than this.
pub(super) const HORIZON: Micros = Micros::from_seconds(60);

/// What the tables of a server have for a task, such as `7:default:mail`.
pub(super) fn key_of(namespace: &Name, task: &[u8]) -> Vec<u8> {
    [format!("{}:", namespace.bytes().len()).as_bytes(), namespace.bytes(), b":", task].concat()
}

/// `None` for a notice that is not about a task of this namespace.
pub fn task_of(notice: &str, namespace: &Name) -> Option<Name> {
    let byte = |at| u8::from_str_radix(notice.get(at..at + 2)?, 16).ok();
    let key: Vec<u8> = (0..notice.len()).step_by(2).map(byte).collect::<Option<_>>()?;
    Name::new(key.strip_prefix(&key_of(namespace, b"")[..])?)
}
