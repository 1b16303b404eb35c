//! Where a store is, as people write it.

use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;
use std::path::PathBuf;
use std::sync::Arc;

use super::error::{Error, Result};
use super::name::Name;
use super::redis::Redis;
use super::sql::server::{DatabaseUrl, Server, Vendor};
use super::sql::{Clocks, Sql};
use super::time::{Micros, micros};
use crate::os::clock::Clock;
use crate::redis::{Surroundings, Url};

const FORMS: &str = "must be \"sqlite:\" and a path, \"sqlite::memory:\", or the URL of Redis, PostgreSQL or MySQL";

pub enum Address {
    Memory,
    File(PathBuf),
    Redis(Url),
    Database(DatabaseUrl),
}

impl Address {
    /// No error quotes the text, which may hold a password.
    pub fn parse(text: &[u8], surroundings: &Surroundings) -> Result<Self> {
        let text = text.trim_ascii();
        let (scheme, rest) = text.split_at(text.iter().position(|&byte| byte == b':').map_or(0, |colon| colon + 1));
        if scheme.strip_suffix(b":").and_then(Vendor::of_scheme).is_some() {
            let url = DatabaseUrl::parse(&String::from_utf8_lossy(text), &surroundings.directory);
            return url.map(Self::Database).map_err(Error::Address);
        }
        if !scheme.eq_ignore_ascii_case(b"sqlite:") {
            let is_redis =
                ["redis", "valkey", "unix"].iter().any(|kind| scheme.to_ascii_lowercase().starts_with(kind.as_bytes()));
            return Url::parse(&String::from_utf8_lossy(text), surroundings)
                .map(Self::Redis)
                .map_err(|error| Error::Address(if is_redis { error.to_string() } else { FORMS.into() }));
        }
        match rest.trim_ascii() {
            b"" => Err(Error::Address(FORMS.into())),
            path if path.eq_ignore_ascii_case(b":memory:") => Ok(Self::Memory),
            path if path.contains(&0) => Err(Error::Address("must not contain any null bytes".into())),
            path => Ok(Self::File(OsStr::from_bytes(path).into())),
        }
    }

    pub fn database(&self) -> Option<&DatabaseUrl> {
        if let Self::Database(url) = self { Some(url) } else { None }
    }

    /// It connects at first use. A store in memory goes by `script_clock`, which may be frozen.
    pub fn open(self, namespace: Name, script_clock: fn() -> Micros) -> crate::store::SharedStore {
        let system = Clocks { wall: || micros(Clock::Wall.now()), boot: || micros(Clock::Boot.now()) };
        match self {
            Self::Memory => Arc::new(Sql::sqlite(None, namespace, Clocks { wall: script_clock, ..system })),
            Self::File(path) => Arc::new(Sql::sqlite(Some(path), namespace, system)),
            Self::Redis(url) => Arc::new(Redis::new(url, &namespace)),
            Self::Database(url) => Arc::new(Sql::new(Arc::new(Server::new(url)), namespace)),
        }
    }
}
