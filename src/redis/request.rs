//! A command or a script, encoded once and ready to be sent to whichever node has its key.

use std::io::Write;
use std::ptr;
use std::sync::OnceLock;

use redis::{Cmd, ToRedisArgs};

use crate::os::fork_gate::NoFork;

pub const SLOTS: u16 = 16384;

/// A Lua script. A connection sends it whole the first time, and its hash from then on.
pub struct Script {
    source: &'static str,
    hash: OnceLock<String>,
}

pub type SentScripts = Vec<&'static Script>;

#[derive(Clone)]
pub struct Request {
    pub(super) slot: u16,
    script: Option<&'static Script>,
    /// For a script, what follows its source or hash.
    arguments: Cmd,
    pub(super) undo: Option<Box<Request>>,
}

impl Script {
    pub const fn new(source: &'static str) -> Self {
        Self { source, hash: OnceLock::new() }
    }

    /// The first key chooses the node. Tuples, slices and options in `arguments` are flattened.
    pub fn request<K: AsRef<[u8]>>(&'static self, keys: &[K], arguments: impl ToRedisArgs) -> Request {
        let mut all = Cmd::new();
        all.arg(keys.len());
        keys.iter().for_each(|key| _ = all.arg(key.as_ref()));
        all.arg(arguments);
        Request { script: Some(self), ..Request::new(keys.first().map_or(&[], K::as_ref), all) }
    }

    fn hash(&self) -> &str {
        self.hash.get().unwrap_or_else(|| {
            let _no_fork = NoFork::enter();
            self.hash.get_or_init(|| redis::Script::new(self.source).get_hash().into())
        })
    }
}

impl Request {
    /// `key` only chooses the node of a cluster; the command has its own arguments.
    pub fn new(key: &[u8], command: Cmd) -> Self {
        Self { slot: slot(key), script: None, arguments: command, undo: None }
    }

    /// If the answer does not come in time, `undo` is sent behind this on the same connection. A
    /// server that was only stalled then runs both, in that order.
    pub fn undone_by(self, undo: Self) -> Self {
        Self { undo: Some(Box::new(undo)), ..self }
    }

    pub(super) fn pack(&self, bytes: &mut Vec<u8>, sent: &mut SentScripts) {
        let Some(script) = self.script else { return self.arguments.write_packed_command(bytes) };
        let (verb, body) = if sent.iter().any(|known| ptr::eq(*known, script)) {
            ("EVALSHA", script.hash())
        } else {
            sent.push(script);
            ("EVAL", script.source)
        };
        // The packed arguments open with a line that counts them, which this replaces.
        let (packed, count) = (self.arguments.get_packed_command(), self.arguments.args_iter().len() + 2);
        _ = write!(bytes, "*{count}\r\n${}\r\n{verb}\r\n${}\r\n{body}\r\n", verb.len(), body.len());
        bytes.extend_from_slice(packed.splitn(2, |&byte| byte == b'\n').last().unwrap_or_default());
    }
}

/// Only a key's hash tag counts, if it has one: the text between its first braces.
pub(super) fn slot(key: &[u8]) -> u16 {
    let after_brace = key.iter().position(|&byte| byte == b'{').map(|open| &key[open + 1..]);
    let tag = after_brace.and_then(|rest| Some(&rest[..rest.iter().position(|&byte| byte == b'}')?]));
    crc16::State::<crc16::XMODEM>::calculate(tag.filter(|tag| !tag.is_empty()).unwrap_or(key)) % SLOTS
}
