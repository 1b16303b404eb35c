//! Reads a row's columns in turn. One of the wrong type counts as NULL, so damage harms no other row.

use std::vec;

use super::connection::{Dialect, Value};
use super::statement::Key;
use crate::store::{Id, Micros};

#[derive(Clone, Debug, Default)]
pub struct Row(vec::IntoIter<Value>);

impl Row {
    pub fn new(values: Vec<Value>) -> Self {
        Self(values.into_iter())
    }

    pub fn maybe_int(&mut self) -> Option<i64> {
        match self.0.next()? {
            Value::Null => None,
            Value::Int(int) => Some(int),
            Value::Bytes(digits) => str::from_utf8(&digits).ok()?.parse().ok(),
        }
    }

    pub fn int(&mut self) -> i64 {
        self.maybe_int().unwrap_or_default()
    }

    pub fn count(&mut self) -> u32 {
        self.int().try_into().unwrap_or_default()
    }

    pub fn flag(&mut self) -> bool {
        self.int() != 0
    }

    pub fn maybe_time(&mut self) -> Option<Micros> {
        self.maybe_int().map(Micros)
    }

    pub fn time(&mut self) -> Micros {
        Micros(self.int())
    }

    pub fn bytes(&mut self) -> Vec<u8> {
        match self.0.next() {
            Some(Value::Bytes(bytes)) => bytes,
            _ => Vec::new(),
        }
    }

    pub fn text(&mut self) -> String {
        String::from_utf8_lossy(&self.bytes()).into_owned()
    }

    pub fn id(&mut self) -> Id {
        Id(self.bytes())
    }

    pub fn key(&mut self, dialect: Dialect) -> Key {
        if dialect == Dialect::Sqlite { Key::Number(self.int()) } else { Key::Bytes(self.bytes()) }
    }
}

impl PartialEq for Row {
    fn eq(&self, other: &Self) -> bool {
        self.0.as_slice() == other.0.as_slice()
    }
}
