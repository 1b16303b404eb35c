//! Finds a host's addresses. The system's resolver has no deadline, so it runs on a thread.

use std::io::{Error, Result};
use std::net::{IpAddr, SocketAddr, ToSocketAddrs};
use std::sync::mpsc;
use std::time::{Duration, Instant};

use super::deadline::{briefly, left};
use crate::os::descriptor::Placeholders;
use crate::os::fork_gate::NoFork;
use crate::os::spawn;

/// The resolver takes locks as it begins. After this long it is waiting for the network, with none
/// held, and a fork need not wait with it.
const LOCAL_WORK: Duration = Duration::from_millis(100);

/// `last` is where the host last answered. It comes first, and stands in if the lookup is slow or
/// fails, so that a lease does not depend on the name server.
pub fn addresses(host: &str, port: u16, last: Option<SocketAddr>, deadline: Instant) -> Result<Vec<SocketAddr>> {
    if let Ok(address) = host.parse::<IpAddr>() {
        return Ok(vec![(address, port).into()]);
    }
    let Some(last) = last else { return look_up(host, port, deadline) };
    let mut addresses = look_up(host, port, briefly(deadline)).unwrap_or_else(|_| vec![last]);
    addresses.sort_by_key(|address| *address != last);
    Ok(addresses)
}

fn look_up(host: &str, port: u16, deadline: Instant) -> Result<Vec<SocketAddr>> {
    let ((sender, answer), name) = (mpsc::channel(), (host.to_owned(), port));
    let no_fork = NoFork::enter();
    let thread = spawn("mexti-lookup", move || {
        _ = sender.send(Placeholders::new().and_then(|_placeholders| name.to_socket_addrs()));
    })?;
    let early = answer.recv_timeout(LOCAL_WORK.min(left(deadline)));
    if early.is_ok() {
        // The resolver takes a lock again as its thread ends.
        _ = thread.join();
    }
    drop(no_fork);
    match early.or_else(|_| answer.recv_timeout(left(deadline))) {
        Ok(addresses) => Ok(addresses?.collect()),
        Err(_) => Err(Error::other("the lookup of its host took too long")),
    }
}
