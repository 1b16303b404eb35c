//! `mexti\Entry` and `mexti\EntryState`.

use base64::Engine;
use base64::prelude::BASE64_URL_SAFE_NO_PAD;

use crate::reactor::date::TimeZone;
use crate::schedule::every_of;
use crate::store::{EntryState, Name, StoredEntry};
use crate::worker::payload;
use crate::zend::{Argument, Call, ClassBuilder, ClassSlot, EnumSlot, Object, Result, Startup, Value};

static STATE: EnumSlot = EnumSlot::new(&[c"Waiting", c"Running", c"Failed"]);
static ENTRY: ClassSlot = ClassSlot::new();

pub fn declare(startup: &Startup) {
    STATE.declare(startup, cr"mexti\EntryState");
    let entry = ClassBuilder::new(startup, r"mexti\Entry")
        .sealed()
        .method("private __construct()", |_| Ok(()))
        .readonly("string $task")
        .readonly("int|string $id")
        .readonly("mixed $payload")
        .readonly(r"mexti\EntryState $state")
        .readonly("DateTimeImmutable $due")
        .readonly("?DateTimeImmutable $nextAttempt")
        .readonly("int $failures")
        .readonly("?string $lastError")
        .readonly("?string $every")
        .readonly("string $cursor");
    ENTRY.set(startup, entry.declare());
}

pub fn to_entry(task: &Name, stored: &StoredEntry, zone: &TimeZone) -> Result<Object> {
    let StoredEntry { entry, state, last_error, cursor } = stored;
    let next_attempt = (*state == EntryState::Waiting).then(|| zone.exact_date(entry.time.0));
    let properties: [(&str, Value); 10] = [
        ("task", task.bytes().into()),
        ("id", payload::id_value(&entry.id)),
        ("payload", payload::unpack(&entry.payload).unwrap_or_default()),
        ("state", STATE.case(*state as usize).into()),
        ("due", zone.exact_date(entry.due.0)?.into()),
        ("nextAttempt", next_attempt.transpose()?.into()),
        ("failures", i64::from(stored.failures()).into()),
        ("lastError", last_error.as_deref().into()),
        ("every", every_of(stored).as_deref().into()),
        ("cursor", BASE64_URL_SAFE_NO_PAD.encode([&[*state as u8], &cursor[..]].concat()).as_str().into()),
    ];
    let object = Object::blank(ENTRY.get())?;
    properties.iter().try_for_each(|(name, value)| object.assign(ENTRY.get(), name.as_bytes(), value))?;
    Ok(object)
}

/// What the store has made of an entry's `$cursor`. `None` unless that entry was in this state.
pub fn read_cursor(cursor: &[u8], state: EntryState) -> Option<Vec<u8>> {
    BASE64_URL_SAFE_NO_PAD.decode(cursor.trim_ascii()).ok()?.strip_prefix(&[state as u8]).map(Vec::from)
}

impl Argument<'_> for EntryState {
    fn parse(value: &Value, _: &Call, _: u32) -> Result<Option<Self>> {
        Ok([Self::Waiting, Self::Running, Self::Failed].into_iter().find(|state| STATE.is_case(value, *state as usize)))
    }
}
