//! How the rules' own records are stored: as MessagePack maps, so that a later release can add fields.

use serde::Serialize;
use serde::de::DeserializeOwned;

pub(super) fn encode(record: &impl Serialize) -> Vec<u8> {
    rmp_serde::to_vec_named(record).expect("a record of plain fields")
}

/// `None` if it is damaged or empty.
pub(super) fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Option<T> {
    rmp_serde::from_slice(bytes).ok()
}
