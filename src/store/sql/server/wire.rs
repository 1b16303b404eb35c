//! What the connections to both kinds of server have in common.

use std::error::Error;
use std::io;
use std::iter::successors;
use std::net::SocketAddr;
use std::time::Instant;

use super::settings::DatabaseUrl;
use crate::net::deadline::briefly;
use crate::net::lookup;
use crate::os;
use crate::store::sql::connection::{Failure, Parameter, Value};

pub enum Fault {
    /// The deadline has passed, and the answer may still come.
    Silent,
    /// There is no connection, or no longer.
    Lost(String),
    /// The server has said no.
    Failed(Failure),
}

pub type Sent<T> = Result<T, Fault>;

/// An open connection. The methods are those of the store's `Connection`.
pub trait Wire {
    fn query(&mut self, sql: &str, parameters: &[Parameter], deadline: Instant) -> Sent<Vec<Vec<Value>>>;

    fn execute(&mut self, sql: &str, parameters: &[Parameter], deadline: Instant) -> Sent<u64>;

    fn run_script(&mut self, sql: &str, deadline: Instant) -> Sent<()>;

    /// Tells the server, which would otherwise log a broken connection. It does not wait.
    fn close(self: Box<Self>);
}

impl Fault {
    pub fn refused(cause: impl Into<String>) -> Self {
        Self::Failed(Failure::Refused(cause.into()))
    }

    pub fn closed() -> Self {
        Self::Lost("the server closed the connection".into())
    }
}

impl From<io::Error> for Fault {
    fn from(error: io::Error) -> Self {
        Self::Lost(os::describe(&error))
    }
}

impl From<Fault> for Failure {
    fn from(fault: Fault) -> Self {
        match fault {
            Fault::Silent => Self::Outage("the server did not answer in time".into()),
            Fault::Lost(cause) => Self::Outage(cause),
            Fault::Failed(failure) => failure,
        }
    }
}

/// The error, and those that led to it.
pub fn causes<'a>(error: &'a (dyn Error + 'static)) -> impl Iterator<Item = &'a (dyn Error + 'static)> {
    successors(Some(error), |&error| error.source())
}

/// Tries the host's addresses in turn, and each but the last only briefly.
pub fn connect_to_any<T>(
    url: &DatabaseUrl,
    (host, port): (&str, u16),
    deadline: Instant,
    connect: impl Fn(SocketAddr, Instant) -> Sent<T>,
) -> Sent<T> {
    let addresses = lookup::addresses(host, port, url.last_address(), deadline)?;
    let (mut silent, mut fault) = (None, Fault::closed());
    for (index, &address) in addresses.iter().enumerate() {
        let is_last_hope = index + 1 == addresses.len() && silent.is_none();
        match connect(address, if is_last_hope { deadline } else { briefly(deadline) }) {
            Err(Fault::Silent) if !is_last_hope => silent = silent.or(Some(address)),
            Err(lost @ Fault::Lost(_)) => fault = lost,
            answered => return answered.inspect(|_| url.set_last_address(Some(address))),
        }
    }
    // It may only be slow.
    silent.map_or(Err(fault), |address| connect(address, deadline))
}
