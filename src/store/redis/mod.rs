//! The store in Redis, for many hosts. Each call is one script on the keys of one task.

mod bell;
mod layout;
mod scripts;
mod time;

use std::time::Instant;

use bell::ChannelBell;
use layout::{ClaimReply, Keys};

use crate::os;
use crate::redis::{self, FromRedisValue, Kept, Request, Script, Subscriber, ToRedisArgs, Url, cmd};
use crate::store::error::{Error, Result, unknown_format};
use crate::store::name::{Id, Name};
use crate::store::record::{KEPT_RECORDS, Record};
use crate::store::time::Micros;
use crate::store::{
    Bell, ClaimRequest, CronDefinition, CronState, Fate, LARGEST_IN_BATCH, Look, NewEntry, Settlement, Store, Summary,
};

pub struct Redis {
    url: Url,
    keys: Keys,
}

impl Redis {
    pub fn new(url: Url, namespace: &Name) -> Self {
        Self { url, keys: Keys::new(namespace) }
    }

    fn request(&self, script: &'static Script, task: &Name, is_listed: bool, arguments: impl ToRedisArgs) -> Request {
        script.request(&self.keys.of(task), (&self.keys.tasks, task.bytes(), is_listed, arguments))
    }

    fn run<T: FromRedisValue>(&self, script: &'static Script, task: &Name, arguments: impl ToRedisArgs) -> Result<T> {
        let request = self.request(script, task, false, arguments);
        Kept::client(&self.url).run(&request).map_err(|error| self.explain(error, task))
    }

    /// For a script that may add the task. That is listed before, so that no crash can hide it, and
    /// again afterwards, in case it was being forgotten meanwhile.
    fn run_adding(&self, script: &'static Script, task: &Name, arguments: impl ToRedisArgs) -> Result<()> {
        let (mut client, deadline) = (Kept::client(&self.url), Instant::now() + redis::TIMEOUT);
        let mut run = |request: &Request| client.run_until::<()>(request, deadline);
        match run(&self.request(script, task, false, &arguments)) {
            Err(error) if error.code() == "UNLISTED" => {
                let list = self.on_list("SADD", task);
                [&list, &self.request(script, task, true, &arguments), &list].into_iter().try_for_each(run)
            }
            result => result,
        }
        .map_err(|error| self.explain(error, task))
    }

    fn on_list(&self, command: &str, task: &Name) -> Request {
        Request::new(self.keys.tasks.as_bytes(), cmd(command).arg(&self.keys.tasks).arg(task.bytes()).take())
    }

    fn explain(&self, error: redis::Error, task: &Name) -> Error {
        if error.code() == "CRON" { Error::IsCron(task.clone()) } else { self.failure(error) }
    }

    fn failure(&self, error: redis::Error) -> Error {
        let (store, cause) = (self.url.label(), error.to_string());
        match &error {
            redis::Error::Refused { code, text } if code == "FORMAT" => {
                Error::Refused { store, cause: unknown_format(text) }
            }
            redis::Error::Refused { text, .. } if error.code() == "WRONGTYPE" || text.contains("WRONGTYPE") => {
                self.failure(redis::Error::Unexpected)
            }
            redis::Error::Refused { code, .. } if ["ERR", "NOPERM", "NOAUTH", "WRONGPASS"].contains(&code.as_str()) => {
                Error::Refused { store, cause }
            }
            redis::Error::Unusable(_) | redis::Error::Unexpected => Error::Refused { store, cause },
            _ => Error::Outage { store, cause },
        }
    }
}

/// For a script that takes no arguments of its own.
const NONE: Option<u8> = None;

impl Store for Redis {
    fn now(&self, task: &Name) -> Result<Micros> {
        self.run(&scripts::NOW, task, NONE)
    }

    fn put(&self, task: &Name, entries: &[NewEntry]) -> Result<()> {
        let entries: Vec<_> =
            entries.iter().map(|entry| (&entry.id.0, entry.time, layout::pack_entry(entry))).collect();
        self.run_adding(&scripts::PUT, task, entries)
    }

    fn shift(&self, task: &Name, id: &Id, time: Micros) -> Result<bool> {
        self.run(&scripts::SHIFT, task, (&id.0, time))
    }

    fn cancel(&self, task: &Name, id: &Id) -> Result<bool> {
        self.run(&scripts::CANCEL, task, &id.0)
    }

    fn time_of(&self, task: &Name, id: &Id) -> Result<Option<Micros>> {
        self.run(&scripts::TIME_OF, task, &id.0)
    }

    fn trigger(&self, task: &Name) -> Result<bool> {
        self.run(&scripts::TRIGGER, task, NONE)
    }

    fn set_paused(&self, task: &Name, paused: bool) -> Result<()> {
        self.run_adding(&scripts::PAUSE, task, paused)
    }

    fn revive(&self, task: &Name, failed_by: Micros, limit: usize) -> Result<usize> {
        self.run(&scripts::REVIVE, task, (failed_by, limit))
    }

    fn forget(&self, task: &Name) -> Result<()> {
        let (mut client, deadline) = (Kept::client(&self.url), Instant::now() + redis::TIMEOUT);
        // The first only checks the format. The list goes before the keys, whose absence is what
        // makes the next writer list the task again.
        let script = |script| self.request(script, task, false, NONE);
        [script(&scripts::CRON), self.on_list("SREM", task), script(&scripts::FORGET)]
            .iter()
            .try_for_each(|request| client.run_until::<()>(request, deadline))
            .map_err(|error| self.failure(error))
    }

    fn tasks(&self) -> Result<Vec<Name>> {
        let request = Request::new(self.keys.tasks.as_bytes(), cmd("SMEMBERS").arg(&self.keys.tasks).take());
        let names: Vec<Vec<u8>> = Kept::client(&self.url).run(&request).map_err(|error| self.failure(error))?;
        Ok(names.into_iter().filter_map(Name::new).collect())
    }

    fn summary(&self, task: &Name) -> Result<Option<Summary>> {
        let reply: Option<(_, _, _, _, _, _, _, _, [Option<i64>; 4])> = self.run(&scripts::SUMMARY, task, NONE)?;
        Ok(reply.map(|(waiting, overdue, running, failed, paused, next, workers, last_success, totals)| {
            let totals = totals.map(Option::unwrap_or_default);
            Summary {
                waiting,
                overdue,
                running,
                failed,
                paused,
                next,
                workers,
                last_success,
                totals,
                ..Summary::default()
            }
        }))
    }

    fn history(&self, task: &Name, limit: usize) -> Result<Vec<Record>> {
        let records: Vec<Vec<u8>> = self.run(&scripts::HISTORY, task, limit)?;
        Ok(records.iter().filter_map(|record| layout::unpack_record(record)).collect())
    }

    fn define(&self, task: &Name, cron: Option<&CronDefinition>, replace: bool) -> Result<()> {
        self.run_adding(&scripts::DEFINE, task, (replace, cron.map(|cron| (&cron.schedule, cron.since, cron.first))))?;
        Kept::client(&self.url).run(&self.on_list("SADD", task)).map_err(|error| self.failure(error))
    }

    fn cron(&self, task: &Name) -> Result<Option<CronState>> {
        let reply: Option<(_, _, _, Option<Vec<u8>>)> = self.run(&scripts::CRON, task, NONE)?;
        Ok(reply.map(|(schedule, since, triggered, progress)| CronState {
            schedule,
            since,
            triggered,
            progress: progress.unwrap_or_default(),
            terms: Vec::new(),
        }))
    }

    fn claim(&self, task: &Name, request: &ClaimRequest) -> Result<Look> {
        let ClaimRequest { lease, length, host, limit, is_cron, .. } = *request;
        let (now, is_defined, next_entry, next_lapse, claim): (_, _, _, _, Option<ClaimReply>) =
            self.run(&scripts::CLAIM, task, (lease, length, host, limit, is_cron, LARGEST_IN_BATCH))?;
        let claim =
            claim.map(|claim| layout::unpack_claim(claim).ok_or_else(|| self.failure(redis::Error::Unexpected)));
        Ok(Look { now, is_defined, claim: claim.transpose()?, next_entry, next_lapse })
    }

    fn renew(&self, task: &Name, lease: &str, length: Micros) -> Result<bool> {
        self.run(&scripts::RENEW, task, (lease, length))
    }

    fn settle(&self, task: &Name, settlement: &Settlement) -> Result<bool> {
        let Settlement { lease, step, fates, records, totals, last_success, progress, takes_trigger, .. } = settlement;
        let last_success = last_success.map(|time| time.0.to_string()).unwrap_or_default();
        let progress = progress.as_deref().unwrap_or_default();
        let removed: Vec<_> = fates.iter().filter(|(_, fate)| *fate == Fate::Remove).map(|(id, _)| &id.0).collect();
        let others: Vec<_> = fates.iter().filter_map(|(id, fate)| Some((&id.0, layout::pack_fate(*fate)?))).collect();
        let head =
            (lease, step, totals, last_success, progress, takes_trigger, KEPT_RECORDS, removed.len(), others.len());
        let records: Vec<_> = records.iter().map(layout::pack_record).collect();
        self.run(&scripts::SETTLE, task, (head, removed, others, records))
    }

    fn attend(&self, tasks: &[Name], worker: &str, length: Micros) -> Result<()> {
        let request = |task| self.request(&scripts::ATTEND, task, false, (worker, length));
        let requests: Vec<_> = tasks.iter().map(request).collect();
        Kept::client(&self.url).run_all::<()>(&requests).map(drop).map_err(|error| self.failure(error))
    }

    fn listen(&self) -> Result<Option<Box<dyn Bell>>> {
        let bell = ChannelBell::start(Subscriber::new(&self.url, vec![self.keys.tasks.clone().into()]));
        let bell = bell.map_err(|error| Error::Outage { store: self.url.label(), cause: os::describe(&error) })?;
        Ok(Some(Box::new(bell)))
    }
}
