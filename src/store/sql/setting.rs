//! Sets one entry, which is what a web request mostly asks for. On a server that is usually one statement.

use super::connection::{Answer, Database, Dialect};
use super::entries::Setting;
use super::notice::{CHANNEL, HORIZON};
use super::session::Session;
use super::statement::arguments;
use super::tables::VERSION;
use super::transaction::{Scope, Sql};
use crate::store::{Error, Id, Micros, Name, Result};

#[derive(Clone, Copy)]
pub enum When {
    At(Micros),
    After(Micros),
}

impl<D: Database + ?Sized> Sql<D> {
    pub(super) fn put_one(&self, name: &Name, id: &Id, when: When, payload: &[u8]) -> Result<()> {
        let is_done = self.call(Scope::Statements, |session| {
            if session.put_at_once(name, id, when, payload)? {
                return Ok(true);
            }
            let task = session.find(name)?;
            if task.is_cron {
                return Ok(false);
            }
            let time = match when {
                When::At(time) => time,
                When::After(delay) => task.now.saturating_add(delay),
            };
            let task = task.ready_for_entries()?;
            task.announce(time)?;
            task.set_entries(&[Setting::plain(&task.key, id, time, payload)]).map(|()| true)
        })?;
        if is_done == Some(true) { Ok(()) } else { Err(Error::IsCron(name.clone())) }
    }
}

impl Session<'_> {
    /// False, with nothing changed, if it takes the long way to add the task or to say what is wrong.
    /// MySQL also counts no row if the entry was just so already, and to set it again does no harm.
    fn put_at_once(&self, task: &Name, id: &Id, when: When, payload: &[u8]) -> Answer<bool> {
        let now = if self.clocks.is_some() { "?5" } else { self.dialect.clock() };
        let notice = match self.dialect {
            Dialect::Postgres => format!(
                "RETURNING CASE WHEN time < {now} + {} THEN pg_notify('{CHANNEL}', encode(task, 'hex')) END IS NULL",
                HORIZON.0
            ),
            // Above READ COMMITTED, as in an application's connection, it would lock the task's row that it reads.
            Dialect::Mysql if !self.is_borrowed => String::new(),
            _ => return Ok(false),
        };
        let (time, given) = match when {
            When::At(time) => ("?4", time),
            When::After(delay) => ("now + ?4", delay.min(Micros::MAX / 2)),
        };
        let task_allows = match self.is_borrowed {
            true => "NOT EXISTS (SELECT 1 FROM mexti_tasks WHERE task = ?1 AND schedule IS NOT NULL)",
            false => "EXISTS (SELECT 1 FROM mexti_tasks WHERE task = ?1 AND schedule IS NULL)",
        };
        let sql = format!(
            "INSERT INTO mexti_entries (task, id, payload, time, due)
             SELECT ?1, ?2, ?3, {time}, {time} FROM (SELECT {now} AS now FROM mexti_format WHERE version = {VERSION}) c
             WHERE {task_allows} {} {notice}",
            self.or_set()
        );
        let (key, fake_now) = (self.key_without_row(task), self.clocks.map(|clocks| (clocks.wall)()));
        Ok(self.execute(&sql, arguments![&key, id, payload, given, fake_now])? > 0)
    }
}
