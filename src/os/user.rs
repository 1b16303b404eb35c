//! The users of this machine.

use std::ffi::CString;
use std::io;
use std::path::PathBuf;

use nix::sys::stat::{SFlag, fstat};
use nix::unistd::{self, Gid, Uid};

use super::process::Forked;

/// All is looked up at once, since a forked child can't rely on the name service.
#[derive(Clone)]
pub struct User {
    pub name: String,
    pub home: PathBuf,
    uid: Uid,
    gid: Gid,
    groups: Vec<Gid>,
}

impl User {
    pub fn named(name: &str) -> Option<Self> {
        Self::of(unistd::User::from_name(name).ok()??)
    }

    /// `None` for a number that has no name, as in many containers.
    pub fn current() -> Option<Self> {
        Self::of(unistd::User::from_uid(Uid::effective()).ok()??)
    }

    fn of(user: unistd::User) -> Option<Self> {
        let groups = unistd::getgrouplist(&CString::new(user.name.as_str()).ok()?, user.gid).ok()?;
        Some(Self { name: user.name, home: user.dir, uid: user.uid, gid: user.gid, groups })
    }

    /// Whether this process can run a program as that user.
    pub fn is_within_reach(&self) -> bool {
        Uid::effective().is_root() || Uid::effective() == self.uid
    }

    /// This process becomes that user, for good.
    pub(super) fn log_in(&self, _: &Forked) -> io::Result<()> {
        if Uid::effective() == self.uid {
            return Ok(());
        }
        // Only its owner can open a pipe again, as `echo >/dev/stderr` does.
        if fstat(io::stdout())?.st_mode & SFlag::S_IFMT.bits() == SFlag::S_IFIFO.bits() {
            let _ = unistd::fchown(io::stdout(), Some(self.uid), None);
        }
        unistd::setgroups(&self.groups)?;
        unistd::setgid(self.gid)?;
        Ok(unistd::setuid(self.uid)?)
    }
}

pub fn may_execute(path: &std::path::Path) -> bool {
    path.is_file() && unistd::access(path, unistd::AccessFlags::X_OK).is_ok()
}
