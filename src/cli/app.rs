//! A loaded FILE: its scheduler, and the names of its tasks.

use std::collections::HashMap;
use std::ffi::OsStr;
use std::io::{self, Write};
use std::os::unix::ffi::OsStrExt;

use super::arguments::Target;
use super::crontab::{self, Crontab, Note, Sequels};
use super::failure::{Failure, Result};
use super::file::{self, Contents};
use super::{php_file, store, text};
use crate::dashboard::{Declared, Kind, Lineup};
use crate::job::Work;
use crate::store::{Name, Summary};
use crate::worker::{Scheduler, cron_schedule};
use crate::zend::Obj;

pub struct App {
    pub scheduler: Obj<Scheduler>,
    pub is_crontab: bool,
    /// The file's tasks, in its order.
    pub names: Vec<Name>,
    /// Holds the `@reboot` lines, if there are any. Its store is in memory, since each host runs its own.
    pub at_start: Option<Obj<Scheduler>>,
    pub sequels: HashMap<Name, Sequels>,
    pub notes: Vec<Note>,
}

impl App {
    pub fn for_worker(target: &Target) -> Result<Self> {
        Self::load(target, true)
    }

    /// A broken line is left out. The daemon may be running the last good version, and a health
    /// check that failed now would have it restarted into the broken one.
    pub fn inspect(target: &Target) -> Result<Self> {
        let app = Self::load(target, false)?;
        for note in app.notes.iter().filter(|note| note.is_error) {
            let _ = writeln!(io::stderr(), "{}", note.in_file(&target.file.path));
        }
        Ok(app)
    }

    fn load(target: &Target, is_worker: bool) -> Result<Self> {
        let app = match file::read(&target.file)? {
            Contents::Php if target.store.is_some() => return Err(file::only_for_crontabs("--store")),
            Contents::Php if target.namespace.is_some() => return Err(file::only_for_crontabs("--namespace")),
            Contents::Php => Self::new(php_file::load(&target.file.path)?, false),
            Contents::Crontab(text) => {
                let crontab = crontab::read(&text, target.file.system, is_worker)?;
                if is_worker && crontab.notes.iter().any(|note| note.is_error) {
                    return Err(refusal(target, &crontab));
                }
                Self::of_crontab(store::scheduler_for(target, is_worker)?, crontab)?
            }
        };
        if app.scheduler.is_in_memory() {
            return Err(Failure::new("The command's processes can't share a store in memory. Give SQLite a file"));
        }
        Ok(app)
    }

    fn new(scheduler: Obj<Scheduler>, is_crontab: bool) -> Self {
        let names = scheduler.tasks().iter().map(|task| task.name.clone()).collect();
        Self { scheduler, is_crontab, names, at_start: None, sequels: HashMap::new(), notes: Vec::new() }
    }

    fn of_crontab(scheduler: Obj<Scheduler>, Crontab { jobs, notes }: Crontab) -> Result<Self> {
        let at_start = store::scheduler_in_memory()?;
        let mut app = Self { notes, ..Self::new(scheduler, true) };
        for job in jobs {
            app.names.push(job.task.name.clone());
            app.sequels.insert(job.task.name.clone(), job.sequels);
            let scheduler = if job.task.timetable().is_some() { &app.scheduler } else { &at_start };
            scheduler.define(job.task, Work::Command(job.program.into()));
        }
        app.at_start = (!at_start.tasks().is_empty()).then_some(at_start);
        Ok(app)
    }

    pub fn lineup(&self) -> Result<Lineup> {
        let declare = |name: &Name| {
            let task = self.scheduler.task(name);
            let schedule =
                task.as_ref().and_then(|task| task.timetable()).map(|it| cron_schedule(&it.cron)).transpose()?;
            let kind = match schedule {
                Some(_) => Kind::Cron,
                None if self.runs_at_start(name) => Kind::AtStart,
                None => Kind::Entries,
            };
            Ok(Declared { name: name.clone(), kind, schedule })
        };
        Ok(Lineup { tasks: self.names.iter().map(declare).collect::<Result<_>>()?, is_crontab: self.is_crontab })
    }

    pub fn runs_at_start(&self, name: &Name) -> bool {
        self.at_start.as_ref().is_some_and(|scheduler| scheduler.task(name).is_some())
    }

    /// Its name as it is printed, unless the store has no say in its runs.
    pub fn scheduled(&self, task: &Name) -> Result<String> {
        let name = text::printable(task.bytes());
        match self.runs_at_start(task) {
            true => Err(Failure::new(format!("{name} is an @reboot line, which runs only when the daemon starts"))),
            false => Ok(name),
        }
    }

    /// The same, unless it is a cron task.
    pub fn with_entries(&self, task: &Name) -> Result<String> {
        let name = self.scheduled(task)?;
        let is_cron = match self.scheduler.task(task) {
            Some(task) => task.timetable().is_some(),
            None => self.summary(task)?.cron.is_some(),
        };
        match is_cron {
            true => Err(Failure::new(format!("{name} is a cron task, which has no entries. Use trigger to run it"))),
            false => Ok(name),
        }
    }

    pub fn summary(&self, task: &Name) -> Result<Summary> {
        Ok(self.scheduler.store()?.status(Some(task))?.pop().map(|(_, status)| status.summary).unwrap_or_default())
    }

    /// Those that the store has and the file has not.
    fn other_names(&self) -> Result<Vec<Name>> {
        let mut names = self.scheduler.store()?.tasks()?;
        names.retain(|name| !self.names.contains(name));
        names.sort();
        Ok(names)
    }

    /// A task of the file or the store. Letter case counts only if it has to.
    pub fn find(&self, given: &OsStr) -> Result<Name> {
        let (given, names) = (given.as_bytes(), [self.names.clone(), self.other_names()?].concat());
        let alike: Vec<&Name> = names.iter().filter(|name| name.bytes().eq_ignore_ascii_case(given)).collect();
        if let Some(&name) = alike.iter().find(|name| alike.len() == 1 || name.bytes() == given) {
            return Ok(name.clone());
        }
        let list: String = names.iter().map(|name| format!("\n  {}", text::printable(name.bytes()))).collect();
        let known = if names.is_empty() { ", nor any other".into() } else { format!(". There are:{list}") };
        Err(Failure::new(format!("There is no task {}{known}", text::quoted(given))))
    }
}

fn refusal(target: &Target, crontab: &Crontab) -> Failure {
    let path = &target.file.path;
    let errors: Vec<String> =
        crontab.notes.iter().filter(|note| note.is_error).map(|note| note.in_file(path)).collect();
    Failure::new(format!("{} has {}\n{}", path.display(), text::count(errors.len(), "error"), errors.join("\n")))
}
