//! Starts this program afresh, as a child that has a line to its parent.

use std::ffi::{OsStr, OsString};
use std::fs::{self, File};
use std::io::{self, Read};
use std::os::fd::{AsFd, AsRawFd, BorrowedFd, OwnedFd};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::net::UnixStream;
use std::os::unix::process::{CommandExt, parent_id};
use std::path::{Path, PathBuf};
use std::{env, process};

use nix::sys::signal::{Signal, kill};
use nix::sys::socket::{MsgFlags, send};
use nix::unistd::{Pid, dup2_stdin};

use super::file::identity;
use super::fork::PrivateFile;
use super::process::Process;

/// Holds the parent's number, a space, and what it has to say.
const VARIABLE: &str = "MEXTI_WORKER";

/// How this process was started.
pub struct Launch {
    program: PathBuf,
    arguments: Vec<OsString>,
    directory: Option<PathBuf>,
}

/// Carries single bytes both ways, and never blocks.
pub struct Line(PrivateFile);

/// As the shell has it, with its symbolic links.
pub fn working_directory() -> io::Result<PathBuf> {
    let named = env::var_os("PWD").map(PathBuf::from).filter(|path| path.is_absolute() && is_here(path));
    named.map_or_else(env::current_dir, Ok)
}

fn is_here(path: &Path) -> bool {
    identity(path).is_some_and(|it| Some(it) == identity(".".as_ref()))
}

impl Launch {
    pub fn of_this_process() -> io::Result<Self> {
        let words = fs::read("/proc/self/cmdline")?;
        let words = words.strip_suffix(b"\0").unwrap_or(&words).split(|&byte| byte == 0);
        let arguments = words.skip(1).map(|word| OsStr::from_bytes(word).into()).collect();
        Ok(Self { program: env::current_exe()?, arguments, directory: working_directory().ok() })
    }

    /// The child leads a process group, so it gets none of the terminal's signals. The caller reaps it.
    pub fn repeat(&self, note: &str) -> io::Result<(Process, Line)> {
        let (near, far) = UnixStream::pair()?;
        let line = Line::new(near)?;
        Ok((self.hand_over(note, far.into())?, line))
    }

    /// As [`Self::repeat`], with any socket in the place of the line.
    pub fn hand_over(&self, note: &str, socket: OwnedFd) -> io::Result<Process> {
        let mut command = process::Command::new(&self.program);
        command.args(&self.arguments).env(VARIABLE, format!("{} {note}", process::id()));
        // A deploy may have pointed a link on the way there at a new release.
        if let Some(directory) = self.directory.as_ref().filter(|path| path.is_dir() && !is_here(path)) {
            command.current_dir(directory);
        }
        let child = command.stdin(socket).process_group(0).spawn()?;
        Ok(Process(Pid::from_raw(child.id().cast_signed())))
    }
}

/// In a child of [`Launch::repeat`]: its note and its socket. Standard input is empty afterwards.
pub fn find_parent() -> io::Result<Option<(String, OwnedFd)>> {
    let Ok(value) = env::var(VARIABLE) else { return Ok(None) };
    // SAFETY: the command has started no thread yet, and PHP's CLI has none of its own.
    unsafe { env::remove_var(VARIABLE) };
    let Some(note) = value.strip_prefix(&format!("{} ", parent_id())) else {
        return Err(io::Error::other(format!("{VARIABLE} is set, but the process that it names is not the parent")));
    };
    let socket = io::stdin().as_fd().try_clone_to_owned()?;
    dup2_stdin(File::open("/dev/null")?)?;
    Ok(Some((note.into(), socket)))
}

impl Line {
    pub fn new(socket: UnixStream) -> io::Result<Self> {
        socket.set_nonblocking(true)?;
        PrivateFile::new(OwnedFd::from(socket).into()).map(Self)
    }

    pub fn descriptor(&self) -> Option<BorrowedFd<'_>> {
        self.0.get().map(AsFd::as_fd)
    }

    /// If the other process has gone, its end tells of that.
    pub fn send(&self, byte: u8) {
        let _ = self.descriptor().map(|fd| send(fd.as_raw_fd(), &[byte], MsgFlags::MSG_NOSIGNAL));
    }

    /// What has arrived, and whether the other end is still open.
    pub fn receive(&self) -> (Vec<u8>, bool) {
        let mut bytes = Vec::new();
        let read = self.0.get().map(|mut file| file.read_to_end(&mut bytes));
        (bytes, matches!(read, Some(Err(error)) if error.kind() == io::ErrorKind::WouldBlock))
    }
}

impl Process {
    /// For a child that has not been reaped.
    pub fn signal(self, signal: Signal) {
        let _ = kill(self.0, signal);
    }
}
