//! Where the server listens.

use std::net::{Ipv4Addr, SocketAddr, TcpListener, ToSocketAddrs};

use super::gate::{PASSWORD, password};
use crate::cli::failure::{Failure, Result};
use crate::cli::text;

/// A port alone is on loopback.
pub fn listen(given: &str) -> Result<TcpListener> {
    let addresses = resolve(given.trim())?;
    if password().is_none() && addresses.iter().any(|address| !address.ip().to_canonical().is_loopback()) {
        let given = text::printable(given.trim());
        return Err(Failure::usage(format!("other hosts could reach {given}, so {PASSWORD} must hold a password")));
    }
    TcpListener::bind(&addresses[..]).map_err(Failure::cannot(format!("listen on {}", text::printable(given.trim()))))
}

fn resolve(given: &str) -> Result<Vec<SocketAddr>> {
    if let Ok(port) = given.parse::<u16>() {
        return Ok(vec![(Ipv4Addr::LOCALHOST, port).into()]);
    }
    let is_whole = |(host, port): (&str, &str)| !host.is_empty() && !host.contains('/') && port.parse::<u16>().is_ok();
    if !given.rsplit_once(':').is_some_and(is_whole) {
        let given = text::quoted(given);
        return Err(Failure::usage(format!("--listen takes a host and a port, such as 127.0.0.1:8377, not {given}")));
    }
    Ok(given.to_socket_addrs().map_err(Failure::cannot(format!("find {}", text::quoted(given))))?.collect())
}

pub fn url_of(listener: &TcpListener) -> String {
    listener.local_addr().map(|address| format!("http://{address}/")).unwrap_or_default()
}
