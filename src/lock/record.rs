//! What a lock file holds. Released formats must stay readable: see docs/reference/locks.md.

use std::fmt::Write;

use super::backend::Holder;

const HEADER: &str = "mexti-lock 1\n";

/// Always the same, so that one write replaces all of the last record.
pub const LENGTH: usize = 256;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Record {
    pub token: i64,
    /// The last holder, who may be gone.
    pub holder: Holder,
    pub occurrence: Option<i64>,
}

impl Record {
    /// `None` if the file holds something else, which is not ours to overwrite.
    pub fn parse(bytes: &[u8]) -> Option<Self> {
        // After a power cut a file may have its length and not its data.
        if bytes.iter().all(|&byte| byte == 0 || byte.is_ascii_whitespace()) {
            return Some(Self::default());
        }
        let text = String::from_utf8_lossy(bytes);
        let mut record = Self::default();
        for (name, value) in text.strip_prefix(HEADER)?.lines().filter_map(|line| line.split_once('=')) {
            match name {
                "token" => record.token = value.parse().unwrap_or(0),
                "host" => record.holder.host = Some(value.into()),
                "pid" => record.holder.pid = value.parse().ok(),
                "since" => record.holder.since = value.parse().ok(),
                "occurrence" => record.occurrence = value.parse().ok(),
                _ => {}
            }
        }
        Some(record)
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let mut text = String::with_capacity(LENGTH) + HEADER;
        let Holder { host, pid, since } = &self.holder;
        for (name, number) in
            [("token", Some(self.token)), ("occurrence", self.occurrence), ("since", *since), ("pid", *pid)]
        {
            number.map(|number| writeln!(text, "{name}={number}"));
        }
        host.as_ref().map(|host| writeln!(text, "host={host}"));
        let mut bytes = text.into_bytes();
        bytes.resize(LENGTH - 1, b' ');
        bytes.push(b'\n');
        bytes
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_longest_record_fits() {
        let most = Some(i64::MIN);
        let holder = Holder { host: Some("h".repeat(64)), pid: most, since: most };
        let record = Record { token: i64::MIN, holder, occurrence: most };
        assert_eq!(Record::parse(&record.to_bytes()), Some(record));
    }

    #[test]
    fn only_a_blank_file_or_our_own_is_a_record() {
        assert_eq!(Record::parse(b"\0\0\n"), Some(Record::default()));
        assert_eq!(Record::parse(b"<?php\n"), None);
        assert_eq!(Record::parse(b"mexti-lock 2\ntoken=5\n"), None);
    }
}
