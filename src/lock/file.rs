//! A lock that is `flock(2)` on a file, so the kernel frees it however its holder ends.
//!
//! The file is never removed: that would let a second holder in. A holder writes a [`Record`] and
//! then *marks* the file, which tells readers that the record is about the present holder.

use std::fs::{self, File, Metadata};
use std::io::{self, ErrorKind};
use std::os::unix::fs::{FileExt, MetadataExt, OpenOptionsExt};
use std::path::{Path, PathBuf};
use std::thread;
use std::time::{Duration, Instant};

use super::backend::{Backend, Error, Hold, Holder, Result};
use super::record::{self, Record};
use crate::os::clock::Clock;
use crate::os::descriptor::Placeholders;
use crate::os::file::{CAUTIOUS, Flock, OPENED_READ_ONLY, is_marked, mark, try_flock};
use crate::os::fork::PrivateFile;
use crate::os::{
    self,
    process::{host_name, this_user, user_name},
};

/// How long to allow another process for the few system calls between two of its states.
const SETTLING: Duration = Duration::from_millis(100);

const MAX_REPLACEMENTS: usize = 100;

#[derive(Clone)]
pub struct FileBackend(pub PathBuf);

struct FileHold {
    backend: FileBackend,
    file: PrivateFile,
    token: i64,
    /// Or why the file can't keep one.
    record: std::result::Result<Record, String>,
}

impl Backend for FileBackend {
    fn try_acquire(&self, pid: u32) -> Result<Option<Box<dyn Hold>>> {
        let hold = self.lock(pid).map_err(|error| self.explain(&error))?;
        Ok(hold.map(|hold| Box::new(hold) as _))
    }

    fn holder(&self) -> Result<Option<Holder>> {
        match open(&self.0, false) {
            Err(error) if error.kind() == ErrorKind::NotFound && self.0.parent().is_some_and(Path::is_dir) => Ok(None),
            opened => {
                opened.and_then(|(file, metadata)| find_holder(&file, &metadata)).map_err(|error| self.explain(&error))
            }
        }
    }

    fn name(&self) -> String {
        self.0.display().to_string()
    }
}

impl FileBackend {
    pub fn error(&self, cause: &str) -> Error {
        Error::File { path: self.name(), cause: cause.into() }
    }

    fn explain(&self, error: &io::Error) -> Error {
        match error.kind() {
            _ if self.0.is_symlink() => self.error("it is a symbolic link"),
            _ if self.0.is_dir() => self.error("it is a directory"),
            ErrorKind::NotFound => self.error("its directory does not exist"),
            ErrorKind::PermissionDenied => {
                self.error(&(os::describe(error) + &fs::metadata(&self.0).map(advice).unwrap_or_default()))
            }
            _ => self.error(&os::describe(error)),
        }
    }

    fn lock(&self, pid: u32) -> io::Result<Option<FileHold>> {
        let _placeholders = Placeholders::new()?;
        for _ in 0..MAX_REPLACEMENTS {
            // Reading is enough to lock, as when root has made the file.
            let (file, metadata) = open(&self.0, true).or_else(|error| open(&self.0, false).map_err(|_| error))?;
            let private = PrivateFile::new(file)?;
            let file = private.get().expect("no fork since");
            if !take_exclusive(file)? {
                return Ok(None);
            }
            // Someone may have removed the file meanwhile, and someone else locked a new one.
            let identity = |metadata: &Metadata| (metadata.dev(), metadata.ino());
            if fs::symlink_metadata(&self.0).is_ok_and(|now| identity(&now) == identity(&metadata)) {
                let (token, record) = sign(file, pid)?;
                return Ok(Some(FileHold { backend: self.clone(), file: private, token, record }));
            }
        }
        Err(io::Error::other("something keeps removing or replacing it"))
    }
}

/// Who owns a file that we may not write to, and what to do about it. Often root has made it, in a first trial.
fn advice(file: Metadata) -> String {
    let (owner, us) = (user_name(file.uid()), user_name(this_user()));
    match file.uid() == this_user() {
        true => format!(": it belongs to {owner}; run chmod u+rw on it"),
        false => {
            format!(": it belongs to {owner}, and this process runs as {us}; run chown {us} on it, and don't delete it")
        }
    }
}

fn open(path: &Path, to_write: bool) -> io::Result<(File, Metadata)> {
    let file = File::options().read(true).write(to_write).create(to_write).custom_flags(CAUTIOUS).open(path)?;
    let metadata = file.metadata()?;
    if metadata.is_file() { Ok((file, metadata)) } else { Err(io::Error::other("it is not a regular file")) }
}

/// A shared lock may be only someone asking who the holder is, and is waited out.
fn take_exclusive(file: &File) -> io::Result<bool> {
    let mut began = None;
    while !try_flock(file, Flock::Exclusive)? {
        if began.get_or_insert_with(Instant::now).elapsed() > SETTLING || is_held_exclusively(file)? {
            return Ok(false);
        }
        thread::sleep(Duration::from_millis(1));
    }
    Ok(true)
}

/// The only way to find out is to take a shared lock for a moment.
fn is_held_exclusively(file: &File) -> io::Result<bool> {
    Ok(!(try_flock(file, Flock::Shared)? && try_flock(file, Flock::Unlock)?))
}

fn read(file: &File) -> io::Result<Option<Record>> {
    let mut bytes = [0; record::LENGTH + 1];
    let length = file.read_at(&mut bytes, 0)?;
    Ok(Record::parse(&bytes[..length]).filter(|_| length <= record::LENGTH))
}

/// Gives the new token. The lock works without a record, so failing to write one is no error yet.
fn sign(file: &File, pid: u32) -> io::Result<(i64, std::result::Result<Record, String>)> {
    let micros = Clock::Wall.now().0 / 1000;
    let Some(last) = read(file)? else {
        return Ok((micros, Err("it holds other data; empty it, or use another path".into())));
    };
    let holder = Holder { host: Some(host_name()), pid: Some(pid.into()), since: Some(micros / 1_000_000) };
    let record = Record { token: last.token.saturating_add(1).max(micros), holder, ..last };
    match write(file, &record) {
        Ok(()) => _ = mark(file),
        Err(cause) => return Ok((record.token, Err(cause))),
    }
    Ok((record.token, Ok(record)))
}

fn write(file: &File, record: &Record) -> std::result::Result<(), String> {
    file.write_all_at(&record.to_bytes(), 0).map_err(|error| match error.raw_os_error() {
        Some(OPENED_READ_ONLY) => format!("it is not writable{}", file.metadata().map(advice).unwrap_or_default()),
        _ => os::describe(&error),
    })
}

fn find_holder(file: &File, metadata: &Metadata) -> io::Result<Option<Holder>> {
    let began = Instant::now();
    loop {
        if is_marked(file) {
            return Ok(Some(read(file)?.unwrap_or_default().holder));
        }
        if !is_held_exclusively(file)? {
            return Ok(None);
        }
        // It is one of us, between locking and marking, or else another program.
        if began.elapsed() > SETTLING {
            let pid = listed_holder(metadata);
            return Ok(Some(Holder { host: pid.map(|_| host_name()), pid, since: None }));
        }
        thread::sleep(Duration::from_millis(1));
    }
}

/// A line of /proc/locks reads "1: FLOCK ADVISORY WRITE <pid> <major>:<minor>:<inode> 0 EOF".
fn listed_holder(metadata: &Metadata) -> Option<i64> {
    let inode = format!(":{}", metadata.ino());
    fs::read_to_string("/proc/locks").ok()?.lines().find_map(|line| {
        match line.split_whitespace().collect::<Vec<_>>()[..] {
            [_, "FLOCK", _, _, pid, file, ..] if file.ends_with(&inode) => pid.parse().ok(),
            _ => None,
        }
    })
}

impl Hold for FileHold {
    fn is_valid(&self) -> bool {
        self.file.get().is_some()
    }

    fn token(&self) -> i64 {
        self.token
    }

    fn claim(&mut self, occurrence: i64) -> Result<bool> {
        let failed = |cause: &str| self.backend.error(&format!("an occurrence can't be recorded, as {cause}"));
        let record = self.record.as_mut().map_err(|cause| failed(cause))?;
        let Some(file) = self.file.get().filter(|_| record.occurrence < Some(occurrence)) else { return Ok(false) };
        record.occurrence = Some(occurrence);
        write(file, record).map_err(|cause| failed(&cause))?;
        Ok(true)
    }
}

impl Drop for FileHold {
    fn drop(&mut self) {
        // Closing would not do: a child that is just being started may still share the descriptor.
        let _ = self.file.get().map(|file| try_flock(file, Flock::Unlock));
    }
}
