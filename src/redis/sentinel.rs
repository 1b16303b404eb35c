//! Asks sentinels which server is the master.

use std::time::{Duration, Instant};

use redis::cmd;

use super::error::{Error, Result};
use super::patience::{briefly, first_that_works, halfway};
use super::pool::Pool;
use super::settings::{Login, Node, Url};

/// A master that has been replaced goes on taking writes until it is told, and they are all lost.
/// So the sentinels' word is trusted only this long.
const TRUSTED_FOR: Duration = Duration::from_secs(1);

pub struct Sentinels {
    name: String,
    nodes: Vec<Node>,
    pool: Pool,
    pub master: Option<Node>,
    /// `None` once the master has failed.
    trusted_until: Option<Instant>,
}

impl Sentinels {
    pub fn new(url: &Url, name: &str, login: &Login) -> Self {
        let nodes = url.settings().nodes.clone();
        Self { name: name.into(), nodes, pool: Pool::new(url, login), master: None, trusted_until: None }
    }

    pub fn doubt(&mut self) {
        self.trusted_until = None;
    }

    /// While no sentinel answers, the last master that they named is used.
    pub fn refresh(&mut self, servers: &mut Pool, deadline: Instant) -> Result<()> {
        if self.trusted_until.is_some_and(|until| Instant::now() < until) {
            return Ok(());
        }
        let until = if self.master.is_some() { briefly(deadline) } else { deadline };
        let named =
            first_that_works(&mut self.nodes, until, |node, until| ask(&mut self.pool, node, &self.name, until));
        let master = named.or_else(|error| self.master.clone().ok_or(error))?;
        servers.retain(|node| *node == master);
        self.master = Some(master.clone());
        if !servers.has(&master) {
            connect(servers, master, halfway(deadline))?;
        }
        self.trusted_until = Some(Instant::now() + TRUSTED_FOR);
        Ok(())
    }
}

fn ask(pool: &mut Pool, sentinel: &Node, name: &str, deadline: Instant) -> Result<Node> {
    let answer = pool.ask(sentinel, cmd("SENTINEL").arg("get-master-addr-by-name").arg(name), deadline);
    let address = answer.map_err(|error| match error {
        _ if error.is_unknown_command() => Error::Unusable(format!("{sentinel} is not a sentinel")),
        _ if error.code() == "NOAUTH" => {
            Error::Unusable("the sentinels ask for a password: add sentinel_password=".into())
        }
        Error::Unusable(cause) => Error::Unusable(format!("at the sentinel {sentinel}, {cause}")),
        _ => error,
    })?;
    match redis::from_redis_value::<Option<(String, u16)>>(address) {
        Ok(Some((host, port))) => Ok(Node::announced(&host, port, sentinel)),
        _ => Err(Error::Unusable(format!("the sentinels know no master named \"{name}\""))),
    }
}

/// A sentinel may be behind the times, and a replica would answer reads with old data.
fn connect(servers: &mut Pool, master: Node, deadline: Instant) -> Result<()> {
    let mut connection = servers.take(&master, deadline)?;
    match connection.role(deadline) {
        Ok(role) if role != "master" => Err(Error::Unreachable(format!("the sentinels name {master}, a replica"))),
        Err(error) if !error.is_forbidden() => Err(error),
        _ => {
            servers.put(master, connection);
            Ok(())
        }
    }
}
