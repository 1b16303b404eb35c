//! Finding and adding tasks, with which every call begins.

use std::collections::HashMap;
use std::ops::Deref;

use super::connection::{Answer, Dialect};
use super::notice::{self, HORIZON};
use super::row::Row;
use super::session::Session;
use super::statement::{Argument, Key, arguments, one_of, rows};
use super::tables;
use crate::store::{Micros, Name};

/// One task within one call. On a server, it may have entries before it has a row.
#[derive(Clone)]
pub struct TaskRow<'a> {
    session: &'a Session<'a>,
    pub key: Key,
    pub name: Name,
    pub has_row: bool,
    pub is_defined: bool,
    pub is_cron: bool,
    pub is_paused: bool,
    pub now: Micros,
    /// The further columns that were asked for.
    pub more: Row,
}

impl<'a> Session<'a> {
    /// One query, which also reads a server's clock and the version of its tables. `more` has further
    /// columns, each after a comma, that may use the task's row `t` and the tables of `joins`.
    pub fn find_with(&'a self, names: &[Name], more: &str, joins: &str) -> Answer<Vec<TaskRow<'a>>> {
        self.find_by(names, more, joins, Vec::new())
    }

    /// `leading` has the arguments for `more`.
    pub fn find_by(
        &'a self,
        names: &[Name],
        more: &str,
        joins: &str,
        leading: Vec<Argument>,
    ) -> Answer<Vec<TaskRow<'a>>> {
        let format = if self.dialect.is_server() { "mexti_format" } else { "(SELECT 1 AS version)" };
        let query = format!(
            "SELECT v.version, {}, t.task, t.name, t.defined, CASE WHEN t.schedule IS NULL THEN 0 ELSE 1 END, t.paused{more}
             FROM {format} v LEFT JOIN mexti_tasks t ON {} {joins}",
            self.dialect.clock(),
            if self.dialect.is_server() { "t.task IN ?" } else { "t.namespace = ? AND t.name IN ?" },
        );
        let keys: Vec<_> = names.iter().map(|name| self.key_without_row(name)).collect();
        let arguments = match self.dialect {
            Dialect::Sqlite => arguments![self.namespace.bytes(), one_of(names.iter().map(Name::bytes))],
            _ => arguments![one_of(&keys)],
        };
        self.set_clocks(Micros::ZERO);
        let mut rows = self.query(&query, [leading, arguments].concat())?;
        let (version, time) = rows.first().cloned().map(|mut row| (row.int(), row.time())).unzip();
        tables::check_version(version)?;
        if self.clocks.is_none() {
            self.set_clocks(time.unwrap_or_default());
        }

        let mut found = HashMap::with_capacity(rows.len());
        for mut row in rows.drain(..) {
            let (_, _, key, name) = (row.int(), row.int(), row.key(self.dialect), row.bytes());
            found.insert(name, (key, row));
        }
        let task = |(name, key): (&Name, Key)| {
            let row = found.get(name.bytes()).cloned();
            let (has_row, (key, mut more)) = (row.is_some(), row.unwrap_or((key, Row::default())));
            let (is_defined, is_cron, is_paused) = (more.flag(), more.flag(), more.flag());
            let (name, now) = (name.clone(), self.now.get());
            TaskRow { session: self, key, name, has_row, is_defined, is_cron, is_paused, now, more }
        };
        Ok(names.iter().zip(keys).map(task).collect())
    }

    pub fn find_all(&'a self, names: &[Name]) -> Answer<Vec<TaskRow<'a>>> {
        self.find_with(names, "", "")
    }

    pub fn find(&'a self, name: &Name) -> Answer<TaskRow<'a>> {
        Ok(self.find_all(std::slice::from_ref(name))?.remove(0))
    }

    /// No task of an SQLite file has the number 0.
    pub fn key_without_row(&self, name: &Name) -> Key {
        if self.dialect.is_server() { Key::Bytes(notice::key_of(self.namespace, name.bytes())) } else { Key::Number(0) }
    }

    pub fn add_tasks(&self, tasks: &[&TaskRow]) -> Answer<()> {
        if tasks.is_empty() {
            return Ok(());
        }
        let or_ignore = self.dialect.or_ignore();
        if self.dialect.is_server() {
            let keys = rows(tasks.iter().map(|task| arguments![&task.key]));
            self.run(&format!("INSERT INTO mexti_progress (task) VALUES ? {or_ignore}"), vec![keys])?;
        }
        // SQLite gives a number to a task that has none.
        let values = rows(tasks.iter().map(|task| {
            let key = Some(&task.key).filter(|&key| *key != Key::Number(0));
            arguments![key, self.namespace.bytes(), task.name.bytes()]
        }));
        self.run(&format!("INSERT INTO mexti_tasks (task, namespace, name) VALUES ? {or_ignore}"), vec![values])
    }

    /// A row for each task, with columns that use `k.task`. They may have `?u`, and `?` as often as
    /// `leading` has arguments.
    pub fn columns_of(&self, tasks: &[&TaskRow], columns: &str, leading: Vec<Argument>) -> Answer<HashMap<Key, Row>> {
        if tasks.is_empty() {
            return Ok(HashMap::new());
        }
        let query = format!("SELECT k.task, {columns} FROM {}", self.dialect.table_of("task", tasks.len()));
        let arguments = leading.into_iter().chain(tasks.iter().map(|task| (&task.key).into())).collect();
        Ok(self.query(&query, arguments)?.into_iter().map(|mut row| (row.key(self.dialect), row)).collect())
    }
}

impl<'a> TaskRow<'a> {
    pub fn with_row(self) -> Answer<Self> {
        if self.has_row {
            return Ok(self);
        }
        self.add_tasks(&[&self])?;
        self.session.find(&self.name)
    }

    /// The application's transaction must lock no more than its entry.
    pub fn ready_for_entries(self) -> Answer<Self> {
        if self.is_borrowed { Ok(self) } else { self.with_row() }
    }

    pub fn earliest(&self) -> Answer<Option<Micros>> {
        Ok(self.row(&format!("SELECT {}", self.dialect.earliest("?1")), arguments![&self.key])?.maybe_time())
    }

    /// Is called before an entry is made to wait for that time, and wakes the workers if they may miss it.
    pub fn announce(&self, time: Micros) -> Answer<()> {
        let is_news = match self.dialect {
            Dialect::Sqlite => self.earliest()?.is_none_or(|earliest| time < earliest),
            Dialect::Postgres => time < self.now + HORIZON,
            Dialect::Mysql => false,
        };
        if is_news {
            self.wake(&self.key);
        }
        Ok(())
    }
}

impl<'a> Deref for TaskRow<'a> {
    type Target = Session<'a>;

    fn deref(&self) -> &Self::Target {
        self.session
    }
}
