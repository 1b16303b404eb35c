//! A stored payload, written as PHP would read it.

use super::words;
use crate::store::packed::{DEEPEST_PAYLOAD, Item, Reader};

/// Deeper arrays are indented no further, which bounds the text's size.
const DEEPEST_INDENT: usize = 12;

pub struct Payload {
    pub text: String,
    /// Whether the text stops short of the end.
    pub is_cut: bool,
    pub is_damaged: bool,
    room: usize,
}

impl Payload {
    /// The text has about `room` bytes at most.
    pub fn new(bytes: &[u8], room: usize) -> Self {
        let (mut payload, mut reader) =
            (Self { text: String::new(), is_cut: false, is_damaged: false, room }, Reader(bytes));
        let is_whole = payload.write(&mut reader, 0).is_some() && reader.0.is_empty();
        payload.is_damaged = !is_whole && !payload.is_cut;
        payload
    }

    fn write(&mut self, reader: &mut Reader, depth: usize) -> Option<()> {
        match reader.item()? {
            Item::Null => self.text += "null",
            Item::Bool(bool) => self.text += &bool.to_string(),
            Item::Int(int) => self.text += &int.to_string(),
            Item::Float(float) => self.text += &format!("{float:?}"),
            Item::Bytes(bytes) => self.write_string(bytes)?,
            Item::List(0) | Item::Map(0) => self.text += "[]",
            Item::List(count) => self.write_array(reader, depth, count, false)?,
            Item::Map(count) => self.write_array(reader, depth, count, true)?,
        }
        Some(())
    }

    fn write_string(&mut self, bytes: &[u8]) -> Option<()> {
        let shown = &bytes[..bytes.len().min(self.room.saturating_sub(self.text.len()))];
        let ending = if shown.ends_with(b"\n") { "\n" } else { "" };
        self.text += &format!("'{}{ending}", words::block(shown).replace('\'', r"\'"));
        self.is_cut = shown.len() < bytes.len();
        (!self.is_cut).then(|| self.text.push('\''))
    }

    fn write_array(&mut self, reader: &mut Reader, depth: usize, count: usize, has_keys: bool) -> Option<()> {
        (depth < DEEPEST_PAYLOAD).then(|| self.text.push('['))?;
        for _ in 0..count {
            self.is_cut = self.text.len() > self.room;
            (!self.is_cut).then(|| self.break_line(depth + 1))?;
            if has_keys {
                self.write(reader, DEEPEST_PAYLOAD)?;
                self.text += " => ";
            }
            self.write(reader, depth + 1)?;
            self.text.push(',');
        }
        self.break_line(depth);
        self.text.push(']');
        Some(())
    }

    fn break_line(&mut self, depth: usize) {
        self.text.push('\n');
        self.text += &"  ".repeat(depth.min(DEEPEST_INDENT));
    }
}
