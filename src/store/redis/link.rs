//! Runs scripts on the server, and says what has gone wrong with them and where.

use std::time::{Duration, Instant};

use super::keys::Keys;
use super::scripts::{self, TaskScript};
use crate::redis::{self, Failure, FromRedisValue, Kept, Request, ToRedisArgs, Url, cmd};
use crate::store::error::{Error, Result, unknown_format};
use crate::store::{Each, Name};

/// For a script that takes no arguments of its own.
pub const NONE: Option<u8> = None;

const OLDER_WORKER: &str = "a worker of an older mexti serves the task, and could not read a repeating entry";

#[derive(Clone)]
pub struct Link {
    pub url: Url,
    pub keys: Keys,
    pub patience: Duration,
}

impl Link {
    pub fn deadline(&self) -> Instant {
        Instant::now() + self.patience
    }

    pub fn request(&self, script: &'static TaskScript, task: &Name, listed: bool, own: impl ToRedisArgs) -> Request {
        let prefix = self.keys.prefix(task);
        let keys: Vec<String> = script.keys.iter().map(|key| [&prefix, *key].concat()).collect();
        script.lua.request(&keys, (script.writes.then_some((&self.keys.tasks, task.bytes(), listed)), own))
    }

    pub fn on_list(&self, command: &str, task: Option<&Name>) -> Request {
        let command = cmd(command).arg(&self.keys.tasks).arg(task.map(Name::bytes)).take();
        Request::new(self.keys.tasks.as_bytes(), command)
    }

    /// It works on a server that is full.
    pub fn list<'a>(&self, tasks: impl Iterator<Item = &'a Name>, deadline: Instant) -> Result<()> {
        let names: Vec<&[u8]> = tasks.map(Name::bytes).collect();
        if names.is_empty() {
            return Ok(());
        }
        self.send(&scripts::LIST.request(&[&self.keys.tasks], names), deadline).map_err(|why| self.explain(why, None))
    }

    pub fn send_each<T: FromRedisValue>(&self, requests: &[Request], deadline: Instant) -> Vec<redis::Located<T>> {
        let mut client = Kept::client(&self.url);
        let results = client.run_located(requests, deadline);
        client.share_map(&self.url);
        results
    }

    pub fn send<T: FromRedisValue>(&self, request: &Request, deadline: Instant) -> redis::Located<T> {
        self.send_each(std::slice::from_ref(request), deadline).pop().expect("one result for each request")
    }

    pub fn run<T: FromRedisValue>(&self, script: &'static TaskScript, task: &Name, own: impl ToRedisArgs) -> Result<T> {
        self.send(&self.request(script, task, false, own), self.deadline()).map_err(|why| self.explain(why, Some(task)))
    }

    /// One pipeline for each server.
    pub fn run_each<'a, T: FromRedisValue, A: ToRedisArgs>(
        &self,
        script: &'static TaskScript,
        calls: impl Iterator<Item = (&'a Name, A)>,
    ) -> Each<T> {
        let requests: Vec<_> = calls.map(|(task, own)| self.request(script, task, false, own)).collect();
        let results = self.send_each(&requests, self.deadline()).into_iter();
        results.map(|result| result.map_err(|why| self.explain(why, None))).collect()
    }

    /// For a script that may add the task. That is listed before, so that no crash can hide it, and
    /// again afterwards, in case it was being forgotten meanwhile.
    pub fn run_adding<T: FromRedisValue>(
        &self,
        script: &'static TaskScript,
        task: &Name,
        own: impl ToRedisArgs,
    ) -> Result<T> {
        let deadline = self.deadline();
        let run = |listed| self.send(&self.request(script, task, listed, &own), deadline);
        match run(false) {
            Err(why) if why.error.code() == "UNLISTED" => {
                self.list([task].into_iter(), deadline)?;
                let answer = run(true).map_err(|why| self.explain(why, Some(task)))?;
                self.list([task].into_iter(), deadline).map(|()| answer)
            }
            result => result.map_err(|why| self.explain(why, Some(task))),
        }
    }

    /// For an answer that has the right shape, and a record that does not.
    pub fn damaged(&self, task: &Name) -> Error {
        Error::Refused { store: self.server_of(task), cause: redis::Error::Unexpected.to_string() }
    }

    pub fn server_of(&self, task: &Name) -> String {
        self.url.server_of(self.keys.prefix(task).as_bytes())
    }

    pub fn explain(&self, Failure { error, server: store }: Failure, task: Option<&Name>) -> Error {
        let refused = |cause| Error::Refused { store: store.clone(), cause };
        match (&error, error.code(), task) {
            (_, "CRON", Some(task)) => Error::IsCron(task.clone()),
            (_, "OLDER", _) => refused(OLDER_WORKER.into()),
            (redis::Error::Refused { text, .. }, "FORMAT", _) => refused(unknown_format(text)),
            _ if error.is_about("WRONGTYPE") => refused(redis::Error::Unexpected.to_string()),
            _ if error.needs_a_person() => refused(error.to_string()),
            _ => Error::Outage { store, cause: error.to_string() },
        }
    }
}
