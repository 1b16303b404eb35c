//! `mexti\JobResult`, `mexti\JobStatus` and `mexti\SkipReason`.

use crate::job::{Outcome, Status, date_at};
use crate::timer::seconds_from_nanos;
use crate::zend::{ClassBuilder, ClassSlot, EnumSlot, Object, Result, Startup, Value};

static STATUS: EnumSlot = EnumSlot::new(&[c"Completed", c"Skipped", c"Failed", c"TimedOut"]);
static SKIP_REASON: EnumSlot = EnumSlot::new(&[c"Locked", c"StillRunning", c"AlreadyStarted"]);
static RESULT: ClassSlot = ClassSlot::new();

pub fn declare(startup: &Startup) {
    STATUS.declare(startup, cr"mexti\JobStatus");
    SKIP_REASON.declare(startup, cr"mexti\SkipReason");
    let result = ClassBuilder::new(startup, r"mexti\JobResult")
        .sealed()
        .method("private __construct()", |_| Ok(()))
        .readonly(r"mexti\JobStatus $status")
        .readonly("?string $reason")
        .readonly("float $seconds")
        .readonly("?int $exitCode")
        .readonly("?string $output")
        .readonly("?string $trace")
        .readonly(r"?mexti\SkipReason $skipReason")
        .readonly("?DateTimeImmutable $occurrence")
        .readonly("DateTimeImmutable $startedAt");
    RESULT.set(startup, result.declare());
}

pub fn to_result(outcome: &Outcome) -> Result<Object> {
    let properties: [(&str, Value); 9] = [
        ("status", STATUS.case(outcome.status as usize).into()),
        ("reason", (outcome.status != Status::Completed).then_some(outcome.reason.as_str()).into()),
        ("seconds", seconds_from_nanos(outcome.duration).into()),
        ("exitCode", outcome.exit_code.map(i64::from).into()),
        ("output", outcome.output.as_deref().into()),
        ("trace", outcome.trace.as_deref().into()),
        ("skipReason", outcome.skip_reason.map(|reason| SKIP_REASON.case(reason as usize)).into()),
        ("occurrence", outcome.occurrence.clone().map(|occurrence| occurrence.date).into()),
        ("startedAt", date_at(outcome.started_at.0 / 1000)?.into()),
    ];
    let result = Object::blank(RESULT.get())?;
    properties.iter().try_for_each(|(name, value)| result.assign(RESULT.get(), name.as_bytes(), value))?;
    Ok(result)
}
