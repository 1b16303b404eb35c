//! The thread that does all talking to one server, and renews its leases.
//!
//! It blocks every signal, which would otherwise break a read halfway. PHP's thread sends it
//! requests, and never waits for it without a limit.

use std::cell::RefCell;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};
use std::{io, mem};

use redis::{Client, Cmd, Connection, ConnectionInfo, RedisError, RedisResult, Value};

use super::lease::Lease;
use super::url;
use crate::lock;
use crate::os::clock::Clock;
use crate::os::signal::Blocked;
use crate::os::{self, fork};

/// For connecting, and for each answer.
const IO_TIMEOUT: Duration = Duration::from_millis(1500);

/// For a whole request, which may have to try an old connection, resolve a name, and connect.
const REQUEST_TIMEOUT: Duration = Duration::from_secs(5);

const NO_ANSWER: &str = "the server did not answer in time";

/// The thread starts with the first request.
pub struct Server {
    info: ConnectionInfo,
    worker: RefCell<Option<Worker>>,
}

struct Worker {
    requests: Sender<Request>,
    /// Closed when the thread ends.
    running: Receiver<()>,
    thread: JoinHandle<()>,
    generation: u32,
}

enum Request {
    Query { command: Cmd, until: Instant, reply: Sender<RedisResult<Value>> },
    Keep(Arc<Lease>),
}

impl Server {
    pub fn new(url: &str) -> lock::Result<Self> {
        Ok(Self { info: url::parse(url)?, worker: RefCell::new(None) })
    }

    /// The host and port, or the socket's path.
    pub(super) fn label(&self) -> String {
        self.info.addr().to_string()
    }

    /// The error is the cause, for people.
    pub(super) fn query(&self, command: Cmd) -> Result<Value, String> {
        let (reply, answer) = mpsc::channel();
        let until = Instant::now() + REQUEST_TIMEOUT;
        self.send(Request::Query { command, until, reply }).map_err(|error| os::describe(&error))?;
        answer.recv_timeout(REQUEST_TIMEOUT).map_err(|_| NO_ANSWER)?.map_err(|error| self.explain(&error))
    }

    pub(super) fn keep(&self, lease: Arc<Lease>) {
        // Without a thread the lease runs out, and says so.
        let _ = self.send(Request::Keep(lease));
    }

    fn send(&self, request: Request) -> io::Result<()> {
        let mut slot = self.worker.borrow_mut();
        if let Some(worker) = slot.take_if(|worker| worker.is_inherited() || worker.thread.is_finished()) {
            worker.stop();
        }
        let worker = match &mut *slot {
            Some(worker) => worker,
            slot => slot.insert(Worker::start(self.info.clone())?),
        };
        worker.requests.send(request).map_err(|_| io::ErrorKind::BrokenPipe.into())
    }

    fn explain(&self, error: &RedisError) -> String {
        if error.is_timeout() {
            return NO_ANSWER.into();
        }
        let text = error.to_string();
        // A server may quote the command that it refuses.
        match self.info.redis_settings().password() {
            Some(password) if !password.is_empty() => text.replace(password, "***"),
            _ => text,
        }
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        if let Some(worker) = self.worker.take() {
            worker.stop();
        }
    }
}

impl Worker {
    fn start(info: ConnectionInfo) -> io::Result<Self> {
        let client = Client::open(info).map_err(io::Error::other)?;
        let ((requests, inbox), (alive, running)) = (mpsc::channel(), mpsc::channel());
        let _inherited_by_the_thread = Blocked::all();
        let thread = thread::Builder::new().name("mexti-lease".into()).spawn(move || {
            Link { client, connection: None, leases: Vec::new() }.serve(&inbox);
            drop(alive);
        })?;
        Ok(Self { requests, running, thread, generation: fork::generation() })
    }

    fn is_inherited(&self) -> bool {
        self.generation != fork::generation()
    }

    fn stop(self) {
        // After a fork the thread is gone, and may have left the channels locked.
        if self.is_inherited() {
            return mem::forget(self);
        }
        drop(self.requests);
        // One that is stuck on the network is left to end by itself.
        if self.running.recv_timeout(Duration::from_millis(100)) == Err(RecvTimeoutError::Disconnected) {
            let _ = self.thread.join();
        }
    }
}

/// The thread's own state.
struct Link {
    client: Client,
    connection: Option<Connection>,
    leases: Vec<Arc<Lease>>,
}

impl Link {
    fn serve(&mut self, inbox: &Receiver<Request>) {
        loop {
            self.leases.retain(|lease| lease.is_valid());
            let next = self.leases.iter().min_by_key(|lease| lease.renew_at()).cloned();
            let delay = next.as_ref().map_or(i64::MAX, |lease| (lease.renew_at() - Clock::Boot.now()).max(0));
            if let Some(lease) = next.filter(|_| delay == 0) {
                self.renew(&lease);
            }
            match inbox.recv_timeout(Duration::from_nanos(delay as u64)) {
                Ok(Request::Keep(lease)) => self.leases.push(lease),
                // A lock taken after its caller has given up would be nobody's.
                Ok(Request::Query { command, until, reply }) if Instant::now() < until => {
                    _ = reply.send(self.query(&command))
                }
                Ok(Request::Query { .. }) | Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => return,
            }
        }
    }

    fn renew(&mut self, lease: &Lease) {
        let asked = Clock::Boot.now();
        match self.query(&lease.renewal) {
            Ok(Value::Int(1)) => lease.renewed(asked),
            Ok(_) => lease.lost(),
            Err(_) => lease.retry_soon(),
        }
    }

    fn query(&mut self, command: &Cmd) -> RedisResult<Value> {
        if let Some(connection) = self.connection.take() {
            // It may have died unnoticed, and finding that out must not use up a lease.
            let shortest = self.leases.iter().map(|lease| Duration::from_nanos(lease.ttl as u64 / 4)).min();
            if let Ok(reply) =
                self.query_on(connection, command, shortest.map_or(IO_TIMEOUT, |time| time.min(IO_TIMEOUT)))
            {
                return Ok(reply);
            }
        }
        self.query_on(self.client.get_connection_with_timeout(IO_TIMEOUT)?, command, IO_TIMEOUT)
    }

    /// Keeps the connection only if all went well: after an error its answers may be out of step.
    fn query_on(&mut self, mut connection: Connection, command: &Cmd, timeout: Duration) -> RedisResult<Value> {
        connection.set_read_timeout(Some(timeout))?;
        connection.set_write_timeout(Some(timeout))?;
        let reply = command.query(&mut connection)?;
        self.connection = Some(connection);
        Ok(reply)
    }
}
