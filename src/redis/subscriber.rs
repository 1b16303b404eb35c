//! Listens to channels, on a connection of its own. A cluster passes what is published to every
//! node, so any one of them will do.

use std::os::fd::BorrowedFd;
use std::time::{Duration, Instant};

use redis::{Value, cmd};

use super::connection::Connection;
use super::error::{Error, Result};
use super::patience::TIMEOUT;
use super::pool::Pool;
use super::request::SLOTS;
use super::router::Router;
use super::settings::Url;

/// After this much silence the server is asked for a sign of life.
const LONG_SILENCE: Duration = Duration::from_secs(15);

#[derive(Debug, PartialEq)]
pub enum Event {
    /// It has begun to listen, or begun again. What was published before is lost.
    Subscribed,
    Message {
        channel: Vec<u8>,
        payload: Vec<u8>,
    },
    /// The time is up, or `stop` is readable.
    Nothing,
}

pub struct Subscriber {
    channels: Vec<Vec<u8>>,
    pool: Pool,
    router: Router,
    connection: Option<Connection>,
    /// Chooses the node of a cluster.
    slot: u16,
    awaits_pong: bool,
}

impl Subscriber {
    pub fn new(url: &Url, channels: Vec<Vec<u8>>) -> Self {
        let (pool, router) = (Pool::new(url, &url.settings().login), Router::new(url));
        Self { channels, pool, router, connection: None, slot: 0, awaits_pong: false }
    }

    /// Connects if it has to, which takes up to 5 s whatever `deadline` and `stop` say. After an
    /// error the next call connects again, so the caller should pause first.
    pub fn wait(&mut self, stop: Option<BorrowedFd>, deadline: Instant) -> Result<Event> {
        let Some(mut connection) = self.connection.take() else {
            self.connection = Some(self.subscribe(Instant::now() + TIMEOUT)?);
            return Ok(Event::Subscribed);
        };
        let event = self.listen(&mut connection, stop, deadline)?;
        self.connection = Some(connection);
        Ok(event)
    }

    fn subscribe(&mut self, deadline: Instant) -> Result<Connection> {
        self.router.refresh(&mut self.pool, deadline)?;
        let node = self.router.node(self.slot).clone();
        // If there is a next time, this node has failed.
        self.router.doubt(&node);
        (self.slot, self.awaits_pong) = ((self.slot + SLOTS / 3 + 1) % SLOTS, false);
        let mut connection = self.pool.take(&node, deadline)?;
        connection.ask(cmd("SUBSCRIBE").arg(&self.channels), deadline)?;
        Ok(connection)
    }

    fn listen(&mut self, connection: &mut Connection, stop: Option<BorrowedFd>, deadline: Instant) -> Result<Event> {
        loop {
            let check = connection.last_used + if self.awaits_pong { TIMEOUT } else { LONG_SILENCE };
            match connection.receive(stop, deadline.min(check)) {
                Err(Error::Timeout) if Instant::now() < check => return Ok(Event::Nothing),
                Err(Error::Timeout) if !self.awaits_pong => {
                    self.awaits_pong = true;
                    connection.write(&cmd("PING").get_packed_command(), Instant::now() + TIMEOUT)?;
                }
                Err(error) if !error.is_forbidden() => return Err(error),
                answer => {
                    (connection.last_used, self.awaits_pong) = (Instant::now(), false);
                    if let Some(message) = answer.ok().and_then(read_message) {
                        return Ok(message);
                    }
                }
            }
        }
    }
}

fn read_message(value: Value) -> Option<Event> {
    match <[Value; 3]>::try_from(value.into_sequence().ok()?).ok()? {
        [Value::BulkString(kind), Value::BulkString(channel), Value::BulkString(payload)] if kind == b"message" => {
            Some(Event::Message { channel, payload })
        }
        _ => None,
    }
}
