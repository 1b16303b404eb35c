//! What a forked child does with the descriptors that it got from its parent.
//!
//! None is closed, since its owner lives on in the child's memory, and would take the next file that
//! got its number for its own. Another file is put in its place.

use std::fs::{self, File};
use std::os::fd::{AsFd, AsRawFd, BorrowedFd, RawFd};
use std::os::unix::net::UnixStream;
use std::{io, mem};

use nix::errno::Errno;
use nix::libc;

use super::descriptor::STANDARD;
use super::process::Forked;

/// Puts /dev/null in place of each but these, so that nobody who waits for the parent's files to
/// close waits for us too. Without /proc it finds only the standard streams.
pub fn let_go_of_all_but(child: &Forked, kept: &[BorrowedFd]) -> io::Result<()> {
    let others = others(kept).unwrap_or_default();
    let null = File::options().read(true).write(true).open("/dev/null")?;
    nix::unistd::dup2_stdin(&null)?;
    redirect_output(child, null.as_fd())?;
    replace(&others, null.as_fd());
    Ok(())
}

/// The next program of this process gets only the standard streams.
pub fn close_on_exec(_: &Forked) -> io::Result<()> {
    // SAFETY: the command takes an integer, and changes nothing for the owner.
    others(&[])?.into_iter().for_each(|fd| _ = unsafe { libc::fcntl(fd, libc::F_SETFD, libc::FD_CLOEXEC) });
    Ok(())
}

/// Puts a socket whose peer is gone in place of each but these and the standard streams.
pub fn disconnect_sockets_but(_: &Forked, kept: &[BorrowedFd]) -> io::Result<()> {
    // Under systemd those streams are sockets, and `php://stderr` is a duplicate of one.
    let standard = STANDARD.map(socket_inode);
    let is_connection = |&fd: &RawFd| socket_inode(fd).is_some_and(|inode| !standard.contains(&Some(inode)));
    let sockets: Vec<RawFd> = others(kept)?.into_iter().filter(is_connection).collect();
    let (dead, _) = UnixStream::pair()?;
    Errno::result(if replace(&sockets, dead.as_fd()) { 0 } else { -1 })?;
    Ok(())
}

/// Returns whether it replaced them all. One above the limit on descriptors can't be.
fn replace(descriptors: &[RawFd], with: BorrowedFd) -> bool {
    // SAFETY: each number stays open for its owner, whose calls can at worst fail or reach nobody.
    let replace = |&&fd: &&RawFd| unsafe { libc::dup3(with.as_raw_fd(), fd, libc::O_CLOEXEC) } < 0;
    descriptors.iter().filter(replace).count() == 0
}

fn socket_inode(fd: RawFd) -> Option<libc::ino_t> {
    // SAFETY: a zeroed `stat` is valid, and the call only fills it in, or fails.
    let (result, file) = unsafe {
        let mut file: libc::stat = mem::zeroed();
        (libc::fstat(fd, &mut file), file)
    };
    (result == 0 && file.st_mode & libc::S_IFMT == libc::S_IFSOCK).then_some(file.st_ino)
}

/// Sends standard output and standard error there.
pub fn redirect_output(_: &Forked, to: BorrowedFd) -> io::Result<()> {
    Ok(nix::unistd::dup2_stdout(to).and_then(|()| nix::unistd::dup2_stderr(to))?)
}

fn others(kept: &[BorrowedFd]) -> io::Result<Vec<RawFd>> {
    let listing = fs::read_dir("/proc/self/fd")?;
    let mut open: Vec<RawFd> = listing.filter_map(|entry| entry.ok()?.file_name().to_str()?.parse().ok()).collect();
    // SAFETY: the command only asks. It finds the descriptor of the listing itself closed.
    let is_open = |fd: RawFd| unsafe { libc::fcntl(fd, libc::F_GETFD) } >= 0;
    open.retain(|&fd| !STANDARD.contains(&fd) && kept.iter().all(|kept| kept.as_raw_fd() != fd) && is_open(fd));
    Ok(open)
}
