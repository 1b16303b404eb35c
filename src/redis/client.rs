//! Runs requests in rounds. A round sends each node all of its requests and then reads the answers;
//! those that were redirected, or failed in a way that may pass, go into the next.

use std::collections::BTreeMap;
use std::time::{Duration, Instant};
use std::{slice, thread};

use redis::{FromRedisValue, Value};

use super::cluster::redirection;
use super::connection::Connection;
use super::error::{Error, Failure, Located, Result};
use super::patience::{TIMEOUT, halfway, left};
use super::pool::Pool;
use super::request::Request;
use super::router::Router;
use super::settings::{Node, Url};
use crate::os::fork;

/// The first rounds follow each other at once, as they only mend a connection or follow a redirection.
const QUICK_ROUNDS: usize = 3;
const PAUSE: Duration = Duration::from_millis(50);

/// It connects at its first call, and again whenever it has to.
pub struct Client {
    pool: Pool,
    router: Router,
    generation: u32,
}

/// A request on its way.
struct Call<'a> {
    request: &'a Request,
    /// Where an ASK redirection sends its next try.
    asking: Option<Node>,
    /// Where its last try went. `None` if no node was found for it.
    node: Option<Node>,
    result: Result<Value>,
    is_final: bool,
}

impl Client {
    pub fn new(url: &Url) -> Self {
        Self { pool: Pool::new(url, &url.settings().login), router: Router::new(url), generation: fork::generation() }
    }

    pub fn url(&self) -> &Url {
        &self.pool.url
    }

    pub fn run<T: FromRedisValue>(&mut self, request: &Request) -> Result<T> {
        self.run_until(request, Instant::now() + TIMEOUT)
    }

    pub fn run_until<T: FromRedisValue>(&mut self, request: &Request, deadline: Instant) -> Result<T> {
        self.run_each(slice::from_ref(request), deadline).pop().expect("one result for each request")
    }

    /// A pipeline with a result for each request. Those for one node run in their order, but for
    /// any that have to be sent again.
    pub fn run_each<'a, T: FromRedisValue>(
        &mut self,
        requests: impl IntoIterator<Item = &'a Request>,
        deadline: Instant,
    ) -> Vec<Result<T>> {
        self.run_located(requests, deadline).into_iter().map(|result| result.map_err(|why| why.error)).collect()
    }

    /// As [`Self::run_each`], and each error names the server that it came from.
    pub fn run_located<'a, T: FromRedisValue>(
        &mut self,
        requests: impl IntoIterator<Item = &'a Request>,
        deadline: Instant,
    ) -> Vec<Located<T>> {
        if self.generation != fork::generation() {
            *self = Self::new(&self.url().clone());
        }
        let call = |request| Call { request, asking: None, node: None, result: Err(Error::Timeout), is_final: false };
        let mut calls: Vec<Call> = requests.into_iter().map(call).collect();
        for round in 0.. {
            let open: Vec<&mut Call> = calls.iter_mut().filter(|call| !call.is_final).collect();
            if open.is_empty() || !self.may_begin(round, deadline) {
                break;
            }
            self.round(open, deadline);
        }
        let read = |Call { result, node, .. }| {
            let result = result.and_then(|value| T::from_redis_value(value).or(Err(Error::Unexpected)));
            result.map_err(|error| Failure { error, server: self.url().name(node.as_ref()) })
        };
        calls.into_iter().map(read).collect()
    }

    /// Lets [`Url::server_of`] know what this client knows of a cluster.
    pub fn share_map(&self, url: &Url) {
        self.router.masters().into_iter().for_each(|masters| url.set_masters(masters));
    }

    /// A failover is waited for. A lone server that is down is reported at once.
    fn may_begin(&self, round: usize, deadline: Instant) -> bool {
        if round < QUICK_ROUNDS {
            return round == 0 || !left(deadline).is_zero();
        }
        let may = self.router.can_fail_over() && left(deadline) > 2 * PAUSE;
        if may {
            thread::sleep(PAUSE);
        }
        may
    }

    fn round(&mut self, mut calls: Vec<&mut Call>, deadline: Instant) {
        if let Err(error) = self.router.refresh(&mut self.pool, deadline) {
            calls.iter_mut().for_each(|call| call.node = self.router.named_master().cloned());
            return fail(&mut calls, &error, !error.is_passing());
        }
        // Nodes that are connected come first, so that one which is down does not hold them up.
        let mut by_node: BTreeMap<(bool, &Node), Vec<&mut Call>> = BTreeMap::new();
        let asked: Vec<Option<Node>> = calls.iter().map(|call| call.asking.clone()).collect();
        for (call, asked) in calls.into_iter().zip(&asked) {
            let node = asked.as_ref().unwrap_or_else(|| self.router.node(call.request.slot));
            call.node = Some(node.clone());
            by_node.entry((!self.pool.has(node), node)).or_default().push(call);
        }
        let batches: Vec<_> = by_node.into_iter().map(|((_, node), calls)| (node.clone(), calls)).collect();
        // A node that is silent must leave time for the others' answers, and for their next round.
        let count = batches.len();
        let share = |is_alone| if is_alone { deadline } else { halfway(deadline) };
        let send = |(node, calls)| self.send(node, calls, deadline, share(count == 1));
        let sent: Vec<_> = batches.into_iter().filter_map(send).collect();
        let mut unfinished = count;
        for (node, connection, mut calls) in sent {
            self.receive(node, connection, &mut calls, share(unfinished == 1));
            unfinished -= usize::from(calls.iter().all(|call| call.is_final));
        }
    }

    fn send<'c, 'r>(
        &mut self,
        node: Node,
        mut calls: Vec<&'c mut Call<'r>>,
        deadline: Instant,
        sent_by: Instant,
    ) -> Option<(Node, Connection, Vec<&'c mut Call<'r>>)> {
        let until = if self.router.can_fail_over() { halfway(deadline) } else { deadline };
        let sent = self.pool.take(&node, until).and_then(|mut connection| {
            connection.send(calls.iter().map(|call| (call.request, call.asking.is_some())), sent_by)?;
            Ok(connection)
        });
        match sent {
            Ok(connection) => return Some((node, connection, calls)),
            Err(error) => fail(&mut calls, &error, !error.is_passing()),
        }
        self.router.doubt(&node);
        None
    }

    fn receive(&mut self, node: Node, mut connection: Connection, calls: &mut [&mut Call], deadline: Instant) {
        for index in 0..calls.len() {
            let mut result = connection.receive(None, deadline);
            if calls[index].asking.take().is_some() && matches!(result, Ok(_) | Err(Error::Refused { .. })) {
                result = connection.receive(None, deadline);
            }
            match result {
                Err(error) if error.code().is_empty() => {
                    self.router.doubt(&node);
                    return abandon(connection, &mut calls[index..], &error);
                }
                result => self.conclude(calls[index], result, &node, &mut connection),
            }
        }
        // A name that led to a replica may lead to the new master next time.
        let is_replica = calls.iter().any(|call| call.result.as_ref().is_err_and(|error| error.code() == "READONLY"));
        let mut errors = calls.iter_mut().filter_map(|call| call.result.as_mut().err());
        if let Some(error) = errors.find(|error| error.is_unknown_command() || error.is_redirection())
            && !self.router.can_fail_over()
        {
            *error = connection.diagnose(error.clone(), &self.pool.url, deadline);
        } else if !is_replica {
            self.pool.put(node, connection);
        }
    }

    /// Takes the server's answer, and decides whether the call goes into another round.
    fn conclude(&mut self, call: &mut Call, result: Result<Value>, node: &Node, connection: &mut Connection) {
        call.is_final = true;
        if let Err(error @ Error::Refused { code, text }) = &result {
            call.is_final = false;
            match (code.as_str(), self.url().is_cluster()) {
                ("NOSCRIPT", _) => connection.scripts.clear(),
                ("ASK", true) => call.asking = redirection(text, node),
                ("MOVED", true) => self.router.doubt(node),
                _ if error.is_passing() => self.router.doubt(node),
                _ => call.is_final = true,
            }
        }
        call.result = result;
    }
}

/// Gives up on a connection. What timed out on it may still run, so that is not sent again.
fn abandon(mut connection: Connection, calls: &mut [&mut Call], error: &Error) {
    if *error == Error::Timeout {
        let undos = calls.iter().filter_map(|call| Some((call.request.undo.as_deref()?, false)));
        _ = connection.send(undos, Instant::now());
    }
    fail(calls, error, !matches!(error, Error::Unreachable(_) | Error::Crowded));
}

fn fail(calls: &mut [&mut Call], error: &Error, is_final: bool) {
    for call in calls {
        (call.result, call.is_final, call.asking) = (Err(error.clone()), is_final, None);
    }
}
