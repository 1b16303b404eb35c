//! What a forked child does with the descriptors that it got from its parent.
//!
//! Their owners are in the parent's frames, to which a [`Forked`] child never returns, or else stamped
//! with the parent's fork generation. So none is closed a second time.

use std::fs::{self, File};
use std::io;
use std::os::fd::{AsFd, AsRawFd, BorrowedFd, RawFd};
use std::os::unix::fs::{FileTypeExt, MetadataExt};
use std::os::unix::net::UnixStream;

use nix::errno::Errno;
use nix::libc;

use super::descriptor::STANDARD;
use super::process::Forked;

/// Leaves only these open, and the standard streams.
pub fn close_all_but(_: &Forked, kept: &[BorrowedFd]) -> io::Result<()> {
    // SAFETY: see above; the caller's own descriptors are the kept ones.
    others(kept)?.into_iter().for_each(|fd| _ = unsafe { libc::close(fd) });
    Ok(())
}

/// Puts a socket whose peer is gone in place of each but these and the standard streams. Closing
/// would not do: PHP's objects still use the numbers, which the next connections would get.
pub fn disconnect_sockets_but(_: &Forked, kept: &[BorrowedFd]) -> io::Result<()> {
    // Under systemd those streams are sockets, and `php://stderr` is a duplicate of one.
    let standard = STANDARD.map(socket_inode);
    let is_connection = |&fd: &RawFd| socket_inode(fd).is_some_and(|inode| !standard.contains(&Some(inode)));
    let sockets: Vec<RawFd> = others(kept)?.into_iter().filter(is_connection).collect();
    let (dead, _) = UnixStream::pair()?;
    for socket in sockets {
        // SAFETY: both are open, and the number stays so for its owner.
        Errno::result(unsafe { libc::dup3(dead.as_raw_fd(), socket, libc::O_CLOEXEC) })?;
    }
    Ok(())
}

fn socket_inode(fd: RawFd) -> Option<u64> {
    fs::metadata(format!("/proc/self/fd/{fd}")).ok().filter(|it| it.file_type().is_socket()).map(|it| it.ino())
}

/// Sends standard output and standard error there.
pub fn redirect_output(_: &Forked, to: BorrowedFd) -> io::Result<()> {
    Ok(nix::unistd::dup2_stdout(to).and_then(|()| nix::unistd::dup2_stderr(to))?)
}

/// So that whoever reads our parent's output does not wait for us too.
pub fn leave_standard_streams(child: &Forked) -> io::Result<()> {
    let null = File::options().read(true).write(true).open("/dev/null")?;
    nix::unistd::dup2_stdin(&null)?;
    redirect_output(child, null.as_fd())
}

/// It includes the one that the listing was read through, which is closed by now.
fn others(kept: &[BorrowedFd]) -> io::Result<Vec<RawFd>> {
    let open = fs::read_dir("/proc/self/fd")?.filter_map(|entry| entry.ok()?.file_name().to_str()?.parse().ok());
    Ok(open.filter(|fd| !STANDARD.contains(fd) && kept.iter().all(|kept| kept.as_raw_fd() != *fd)).collect())
}
