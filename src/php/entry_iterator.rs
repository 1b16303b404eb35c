//! `mexti\EntryIterator`, which `Scheduler::entries()` gives.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use super::entry::{read_cursor, to_entry};
use crate::reactor::Error;
use crate::reactor::date::TimeZone;
use crate::store::{self, EntryState, Name, Page};
use crate::worker::Scheduler;
use crate::zend::{Call, ClassBuilder, Handle, Native, NativeClass, Obj, Result, Startup, Tracer};

const PAGE: usize = 500;

pub fn declare(startup: &Startup) {
    ClassBuilder::new(startup, r"mexti\EntryIterator")
        .sealed()
        .not_serializable()
        .implements("Iterator")
        .method("private __construct()", |_| Ok(()))
        .method(r"current(): ?mexti\Entry", |call| {
            let (listing, (page, index)) = (this(call).listing()?, this(call).place());
            page.entries.get(index).map(|entry| to_entry(&listing.task, entry, &listing.zone)).transpose()
        })
        .method("key(): ?int", |call| Ok(this(call).is_valid().then(|| this(call).passed.get())))
        .method("next(): void", |call| this(call).advance())
        .method("rewind(): void", |call| if this(call).passed.get() == 0 { Ok(()) } else { this(call).begin() })
        .method("valid(): bool", |call| Ok(this(call).is_valid()))
        .declare_native::<EntryIterator>();
}

/// `Scheduler::entries()`. It reads the first page at once, so that a mistake shows where it was made.
pub fn entries(call: &mut Call) -> Result<Obj<EntryIterator>> {
    let (task, state) = (call.arg(0)?, call.arg_or(1, EntryState::Waiting)?);
    let after = call.arg_or(2, None::<Vec<u8>>)?.map(|text| read_cursor(&text, state).ok_or(store::Error::Cursor));
    let listing = Listing { task, state, after: after.transpose()?, zone: TimeZone::of_script()? };
    let iterator = Obj::<EntryIterator>::create()?;
    iterator.scheduler.replace(call.this::<Scheduler>().clone().into());
    iterator.listing.replace(Some(Rc::new(listing)));
    iterator.begin().map(|()| iterator)
}

fn this(call: &Call) -> &EntryIterator {
    call.this::<EntryIterator>()
}

struct Listing {
    task: Name,
    state: EntryState,
    after: Option<Vec<u8>>,
    zone: TimeZone,
}

#[derive(Default)]
pub struct EntryIterator {
    scheduler: RefCell<Option<Obj<Scheduler>>>,
    listing: RefCell<Option<Rc<Listing>>>,
    /// A page, and the index of the current entry in it. An empty page in the place of `None` would never be freed.
    place: RefCell<Option<(Rc<Page>, usize)>>,
    passed: Cell<i64>,
}

impl EntryIterator {
    fn listing(&self) -> Result<Rc<Listing>> {
        Ok(self.listing.borrow().clone().ok_or(Error::NotConstructed("EntryIterator"))?)
    }

    fn place(&self) -> (Rc<Page>, usize) {
        self.place.borrow().clone().unwrap_or_default()
    }

    fn is_valid(&self) -> bool {
        let (page, index) = self.place();
        index < page.entries.len()
    }

    fn begin(&self) -> Result<()> {
        self.read(self.listing()?.after.as_deref()).map(|()| self.passed.set(0))
    }

    /// If the store fails, it stays where it is.
    fn advance(&self) -> Result<()> {
        let (page, index) = self.place();
        let Some(current) = page.entries.get(index) else { return Ok(()) };
        if index + 1 == page.entries.len() && !page.is_last {
            self.read(Some(&current.cursor))?;
        } else {
            self.place.replace(Some((page, index + 1)));
        }
        self.passed.set(self.passed.get() + 1);
        Ok(())
    }

    fn read(&self, after: Option<&[u8]>) -> Result<()> {
        let (listing, scheduler) = (self.listing()?, self.scheduler.borrow().clone());
        let store = scheduler.ok_or(Error::NotConstructed("EntryIterator"))?.store()?;
        self.place.replace(Some((Rc::new(store.entries(&listing.task, listing.state, after, PAGE)?), 0)));
        Ok(())
    }
}

impl Native for EntryIterator {
    fn native_class() -> &'static NativeClass<Self> {
        static CLASS: NativeClass<EntryIterator> = NativeClass::new();
        &CLASS
    }

    fn release(&self, _: Handle<Self>) {
        drop((self.place.take(), self.listing.take(), self.scheduler.take()));
    }

    fn trace(&self, tracer: &mut Tracer) {
        tracer.field(&self.scheduler, |scheduler, owned| {
            scheduler.iter_mut().for_each(|scheduler| owned.object(scheduler))
        });
    }
}
