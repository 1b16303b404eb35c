//! `Scheduler::through()` and `complete()`.

use super::scheduler_entries::id_of;
use crate::store::{Id, Name};
use crate::worker::{RUN_CLASS, Scheduler, note_completing};
use crate::zend::{Argument, ArrayKey, Call, Class, Obj, Object, Result, Throw, Value};

struct Pdo(Object);

impl Argument<'_> for Pdo {
    fn parse(value: &Value, _: &Call, _: u32) -> Result<Option<Self>> {
        // This PHP may have no PDO.
        let is_pdo = |object: &&Object| Class::find("PDO").is_some_and(|pdo| object.class().is(pdo));
        Ok(value.object().filter(is_pdo).cloned().map(Self))
    }
}

/// What a `Run` says of its claim. It is `None` for one that a script has made, and that no store could have given.
struct Claimed(Option<(Name, i64, Id)>);

impl Argument<'_> for Claimed {
    fn parse(value: &Value, _: &Call, _: u32) -> Result<Option<Self>> {
        let Some(run) = value.object().filter(|object| object.class() == RUN_CLASS.get()) else { return Ok(None) };
        let properties = run.properties();
        let read = || {
            let id = properties.get("id")?;
            let id = if id.is_null() { Id::cron() } else { id_of(&ArrayKey::of(&id)?)? };
            Some((Name::new(properties.get("task")?.bytes()?)?, properties.get("token")?.int()?, id))
        };
        Ok(Some(Self(read())))
    }
}

pub fn through(call: &mut Call) -> Result<Obj<Scheduler>> {
    let Pdo(db) = call.arg(0)?;
    Scheduler::through(call.this(), db)
}

pub fn complete(call: &mut Call) -> Result<bool> {
    let (scheduler, Claimed(claimed)) = (call.this::<Scheduler>(), call.arg(0)?);
    if !scheduler.is_through() {
        return Err(Throw::new(Class::error(), "Scheduler::complete() works only on what through() returns"));
    }
    let Some((task, token, id)) = claimed else { return Ok(false) };
    note_completing(&task, token, &id);
    scheduler.change(|store| store.complete(&task, token, &id))
}
