//! The state of a `Scheduler`: its store, its tasks, and what it asks of its worker.

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;
use std::sync::Arc;

use super::calendars::PhpCalendars;
use super::observer::{Observer, OnFinish};
use super::orders::Orders;
use super::reserved::Reservation;
use super::reserver::Reserver;
use super::settings::Settings;
use super::task::Task;
use crate::job::Work;
use crate::os::fork;
use crate::reactor::{self, Error};
use crate::schedule::{self, Presence, Role};
use crate::store::time::micros;
use crate::store::{self, Address, Name, SharedStore, Store};
use crate::timer::{Nanos, seconds_from_nanos};
use crate::zend::{Array, Class, Handle, Native, NativeClass, Obj, Object, Result, Throw, Tracer, Value, engine};

#[derive(Default)]
pub struct Scheduler {
    settings: RefCell<Option<Settings>>,
    tasks: RefCell<Vec<(Rc<Task>, Work)>>,
    /// Where each is among those.
    places: RefCell<HashMap<Name, usize>>,
    on_finish: RefCell<Option<OnFinish>>,
    observer: RefCell<Option<Rc<dyn Observer>>>,
    reserver: RefCell<Option<Rc<Reserver>>>,
    /// For one that `through()` has made: the one that was constructed, and the PDO.
    through: RefCell<Option<(Obj<Scheduler>, Object)>>,
    pub(super) orders: Orders,
}

impl Scheduler {
    /// It connects at first use. False, with nothing changed, if it has a store already.
    pub fn set_store(&self, address: Address, namespace: Name, lease: Nanos) -> bool {
        let is_in_memory = matches!(address, Address::Memory);
        let database = address.database().cloned();
        let store = address.open(namespace.clone(), || micros(reactor::now().wall));
        let mut settings = self.settings.borrow_mut();
        let is_new = settings.is_none();
        settings.get_or_insert(Settings { store, namespace, lease, is_in_memory, database });
        is_new
    }

    pub fn through(this: &Obj<Self>, db: Object) -> Result<Obj<Self>> {
        let settings = this.settings()?;
        settings.check_pdo(&db)?;
        let new = Obj::<Self>::create()?;
        new.settings.replace(Some(settings));
        new.through.replace(Some((this.origin().unwrap_or_else(|| this.clone()), db)));
        Ok(new)
    }

    pub fn is_through(&self) -> bool {
        self.through.borrow().is_some()
    }

    /// For the methods of a worker, whose threads can't use a PDO.
    pub fn require_own_connection(&self) -> Result<()> {
        let why = "A worker needs the Scheduler itself, and not what through() returns";
        if self.is_through() { Err(Throw::new(Class::error(), why)) } else { Ok(()) }
    }

    fn origin(&self) -> Option<Obj<Self>> {
        self.through.borrow().as_ref().map(|(origin, _)| origin.clone())
    }

    pub fn namespace(&self) -> Result<Name> {
        Ok(self.settings()?.namespace)
    }

    pub fn is_in_memory(&self) -> bool {
        self.settings.borrow().as_ref().is_some_and(|settings| settings.is_in_memory)
    }

    /// For reading.
    pub fn store(&self) -> Result<Arc<dyn Store>> {
        let (settings, db) = (self.settings()?, self.through.borrow().as_ref().map(|(_, db)| db.clone()));
        Ok(match db {
            Some(db) => settings.store_through(db),
            None => settings.store,
        })
    }

    /// For other threads, which can't use a PDO.
    pub fn shared_store(&self) -> Result<SharedStore> {
        Ok(self.settings()?.store)
    }

    /// For anything that may give a worker something to do.
    pub fn change<T>(&self, change: impl FnOnce(&(dyn Store + 'static)) -> store::Result<T>) -> Result<T> {
        let (store, origin) = (self.store()?, self.origin());
        let (value, owner) = (change(&*store)?, origin.as_deref().unwrap_or(self));
        // Any other store has a bell.
        if owner.is_in_memory() && owner.is_working() {
            reactor::with(|reactor| reactor.change(|| owner.orders.look.set(true)));
        }
        Ok(value)
    }

    /// As [`Self::change`], for what a cron task refuses. The store may not have heard of that yet.
    pub fn change_entries<T>(
        &self,
        task: &Name,
        change: impl FnOnce(&(dyn Store + 'static)) -> store::Result<T>,
    ) -> Result<T> {
        match self.task(task) {
            Some(task) if task.timetable().is_some() => Err(store::Error::IsCron(task.name.clone()).into()),
            _ => self.change(change),
        }
    }

    /// False if neither the store nor this script has such a cron task.
    pub fn trigger(&self, name: &Name) -> Result<bool> {
        if let Some(task) = self.task(name)
            && let Some(timetable) = task.timetable()
        {
            let presence = Presence::new(name.clone(), Role::CronGuest(timetable.text.clone()), Default::default());
            schedule::define(&*self.store()?, &[(&presence, &task.policy)], &PhpCalendars::default())?.remove(0)?;
        }
        self.change(|store| schedule::trigger(store, name))
    }

    /// Also gives the `Run`.
    pub fn reserve(&self, tasks: &[Name], wait: Nanos) -> Result<Option<(Reservation, Object)>> {
        if let Some(task) = tasks.iter().find(|name| self.task(name).is_some_and(|task| task.timetable().is_some())) {
            return Err(store::Error::IsCron(task.clone()).into());
        }
        self.require_own_connection()?;
        engine::require_request()?;
        let known = self.reserver.borrow().clone().filter(|reserver| reserver.is_ours());
        let reserver = known.map_or_else(|| Reserver::new(self.settings()?).map(Rc::new), Ok)?;
        drop(self.reserver.replace(Some(reserver.clone())));
        reserver.reserve(tasks, wait)
    }

    /// False, with nothing changed, if it has a task of that name.
    pub fn define(&self, task: Task, work: Work) -> bool {
        let is_new = self.task(&task.name).is_none();
        if is_new {
            self.places.borrow_mut().insert(task.name.clone(), self.tasks.borrow().len());
            self.tasks.borrow_mut().push((Rc::new(task), work));
            reactor::with(|reactor| reactor.change(|| self.orders.look.set(true)));
        }
        is_new
    }

    /// In the order of their definitions.
    pub fn tasks(&self) -> Vec<Rc<Task>> {
        self.tasks_from(0)
    }

    pub(super) fn tasks_from(&self, place: usize) -> Vec<Rc<Task>> {
        self.tasks.borrow().iter().skip(place).map(|(task, _)| task.clone()).collect()
    }

    pub fn task(&self, name: &Name) -> Option<Rc<Task>> {
        if let Some(origin) = self.origin() {
            return origin.task(name);
        }
        self.tasks.borrow().get(*self.places.borrow().get(name)?).map(|(task, _)| task.clone())
    }

    pub fn set_on_finish(&self, on_finish: OnFinish) {
        drop(self.on_finish.replace(Some(on_finish)));
    }

    /// Failures are no longer logged then.
    pub fn set_observer(&self, observer: Rc<dyn Observer>) {
        drop(self.observer.replace(Some(observer)));
    }

    /// Whether it has a worker, which it does until the runs that were under way at a stop are recorded.
    pub fn is_working(&self) -> bool {
        self.orders.working_in.get() == Some(fork::generation())
    }

    pub fn stop(&self) {
        reactor::with(|reactor| reactor.change(|| self.orders.stop.set(true)));
    }

    /// Stops, and kills the runs that are under way. Each is a failed attempt.
    pub fn kill(&self) {
        self.orders.kill.set(true);
        self.stop();
    }

    pub(super) fn settings(&self) -> Result<Settings> {
        Ok(self.settings.borrow().clone().ok_or(Error::NotConstructed("Scheduler"))?)
    }

    /// Of the task at that place in [`Self::tasks`].
    pub(super) fn work(&self, index: usize) -> Option<Work> {
        self.tasks.borrow().get(index).map(|(_, work)| work.clone())
    }

    pub(super) fn on_finish(&self) -> Option<OnFinish> {
        self.on_finish.borrow().clone()
    }

    pub(super) fn observer(&self) -> Option<Rc<dyn Observer>> {
        self.observer.borrow().clone()
    }
}

impl Native for Scheduler {
    fn native_class() -> &'static NativeClass<Self> {
        static CLASS: NativeClass<Scheduler> = NativeClass::new();
        &CLASS
    }

    fn release(&self, _: Handle<Self>) {
        drop((self.settings.take(), self.places.take(), self.reserver.take(), self.orders.traps.take()));
        drop((self.tasks.take(), self.on_finish.take(), self.observer.take(), self.through.take()));
    }

    fn trace(&self, tracer: &mut Tracer) {
        tracer.field(&self.tasks, |tasks, owned| {
            for (_, work) in tasks {
                if let Work::Php(handler) = work {
                    owned.callback(handler);
                }
            }
        });
        tracer.field(&self.through, |through, owned| {
            if let Some((origin, db)) = through {
                owned.object(origin);
                owned.object(db);
            }
        });
        tracer.field(&self.on_finish, |on_finish, owned| {
            on_finish.iter_mut().for_each(|on_finish| owned.callback(&mut on_finish.handler))
        });
    }

    /// Not the store, whose address may hold a password.
    fn fields(&self) -> Vec<(&'static str, Value)> {
        let Ok(Settings { namespace, lease, .. }) = self.settings() else { return Vec::new() };
        vec![
            ("namespace", namespace.bytes().into()),
            ("lease", seconds_from_nanos(lease).into()),
            ("tasks", Array::list(self.tasks().iter().map(|task| task.name.bytes())).into()),
        ]
    }
}
