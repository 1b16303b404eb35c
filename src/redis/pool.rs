//! A client's connections, one for each node that it has used.

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use redis::{Cmd, Value};

use super::connection::Connection;
use super::error::{Error, Result};
use super::patience::briefly;
use super::settings::{Login, Node, Url};

/// A connection that has been idle this long may have died unnoticed. It is tried with a PING,
/// since a real request that gets no answer can't safely be sent again.
const LONG_IDLE: Duration = Duration::from_secs(5);

pub struct Pool {
    pub url: Url,
    login: Login,
    connections: BTreeMap<Node, Connection>,
}

impl Pool {
    pub fn new(url: &Url, login: &Login) -> Self {
        Self { url: url.clone(), login: login.clone(), connections: BTreeMap::new() }
    }

    pub fn has(&self, node: &Node) -> bool {
        self.connections.contains_key(node)
    }

    /// The caller puts it back if it is still good.
    pub fn take(&mut self, node: &Node, deadline: Instant) -> Result<Connection> {
        if let Some(mut connection) = self.connections.remove(node)
            && (connection.last_used.elapsed() < LONG_IDLE || connection.ping(briefly(deadline)).is_ok())
        {
            return Ok(connection);
        }
        Connection::open(&self.url, node, &self.login, deadline)
    }

    pub fn put(&mut self, node: Node, connection: Connection) {
        self.connections.insert(node, connection);
    }

    pub fn retain(&mut self, keep: impl Fn(&Node) -> bool) {
        self.connections.retain(|node, _| keep(node));
    }

    pub fn ask(&mut self, node: &Node, command: &Cmd, deadline: Instant) -> Result<Value> {
        let mut connection = self.take(node, deadline)?;
        let answer = connection.ask(command, deadline);
        if matches!(answer, Ok(_) | Err(Error::Refused { .. })) {
            self.put(node.clone(), connection);
        }
        answer
    }
}
