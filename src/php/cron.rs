//! `mexti\Cron`.

use std::rc::Rc;

use super::shared::Shared;
use crate::reactor::cron::Cron;
use crate::reactor::date::Instant;
use crate::reactor::{Error, this_second};
use crate::zend::{Call, ClassBuilder, Handle, Native, NativeClass, Object, Result, Startup, Value};

const NO_OCCURRENCE: &str = "must be in the years 100 to 4899, with an occurrence left in that direction";

pub fn declare(startup: &Startup) {
    ClassBuilder::new(startup, r"mexti\Cron")
        .sealed()
        .not_serializable()
        .method("__construct(string $expression, DateTimeZone|string|null $timezone = null)", |call| {
            let (cron, _) = Cron::parse(&call.arg::<String>(0)?, call.arg_or(1, None)?, this_second())?;
            call.this::<State>().set(Some(Rc::new(cron)));
            Ok(())
        })
        .method("next(?DateTimeInterface $after = null): DateTimeImmutable", |call| search(call, Cron::next))
        .method("previous(?DateTimeInterface $atOrBefore = null): DateTimeImmutable", |call| {
            search(call, Cron::previous)
        })
        .declare_native::<State>();
}

/// `None` unless it is a `Cron`.
pub fn as_cron(value: &Value) -> Result<Option<Rc<Cron>>> {
    let state = value.object().and_then(|object| object.downcast::<State>());
    Ok(state.map(|state| state.get().ok_or(Error::NotConstructed("Cron"))).transpose()?)
}

fn search(call: &Call, search: fn(&Cron, i64) -> Result<Option<i64>>) -> Result<Object> {
    let cron = call.this::<State>().get().ok_or(Error::NotConstructed("Cron"))?;
    let from = call.arg_or(0, None)?.map_or_else(this_second, |Instant { seconds, .. }| seconds);
    let found = search(&cron, from)?.ok_or_else(|| call.bad_value(0, NO_OCCURRENCE))?;
    cron.zone.date(found)
}

type State = Shared<Cron>;

impl Native for State {
    const CLONE: Option<fn(&Self, &Self)> = Some(|from, to| to.set(from.get()));

    fn native_class() -> &'static NativeClass<Self> {
        static CLASS: NativeClass<State> = NativeClass::new();
        &CLASS
    }

    fn release(&self, _: Handle<Self>) {
        self.set(None);
    }

    fn fields(&self) -> Vec<(&'static str, Value)> {
        let Some(cron) = self.get() else { return Vec::new() };
        vec![("expression", cron.text.as_str().into()), ("timezone", cron.zone.name().unwrap_or_default())]
    }
}
