//! `mexti\Job`, `mexti\JobResult` and `mexti\JobStatus`.

use super::deadline::DEFAULT_GRACE;
use super::duration::{Seconds, positive};
use super::lock;
use crate::reactor::deadline::Allowance;
use crate::reactor::job::{Job, Outcome, Settings, Status};
use crate::reactor::seconds_from_nanos;
use crate::zend::{Call, ClassBuilder, ClassSlot, EnumSlot, Obj, Object, Result, Startup, engine};

static STATUS: EnumSlot = EnumSlot::new(&[c"Completed", c"Skipped", c"Failed", c"TimedOut"]);
static RESULT: ClassSlot = ClassSlot::new();

pub fn declare(startup: &Startup) {
    STATUS.declare(startup, cr"mexti\JobStatus");
    let result = ClassBuilder::new(startup, r"mexti\JobResult")
        .sealed()
        .method("private __construct()", |_| Ok(()))
        .readonly(r"mexti\JobStatus $status")
        .readonly("?string $reason")
        .readonly("float $seconds");
    RESULT.set(startup, result.declare());

    ClassBuilder::new(startup, r"mexti\Job")
        .sealed()
        .not_serializable()
        .method(
            r"__construct(callable $task, ?mexti\Lock $lock = null, ?float $timeout = null, float $grace = 5.0)",
            construct,
        )
        .method(r"run(?DateTimeInterface $occurrence = null): mexti\JobResult", |call| {
            this(call)?.run(call.arg_or(0, None)?)
        })
        .method("start(?DateTimeInterface $occurrence = null): void", |call| this(call)?.start(call.arg_or(0, None)?))
        .method("onFinish(callable $handler): static", |call| {
            this(call)?.on_finish(call.arg(0)?);
            this(call).cloned()
        })
        .declare_native::<Job>();
}

/// A server's worker must not fork.
fn this(call: &Call) -> Result<&Obj<Job>> {
    engine::require_cli("Job").map(|()| call.this())
}

fn construct(call: &mut Call) -> Result<()> {
    let (job, task) = (this(call)?, call.arg(0)?);
    let lock = call.arg_or::<Option<&Obj<lock::State>>>(1, None)?.map(|state| state.lock()).transpose()?;
    let time = call.arg_or(2, None)?.map(|Seconds(time)| positive(time, call, 2)).transpose()?;
    let Seconds(grace) = call.arg_or(3, DEFAULT_GRACE)?;
    job.configure(Settings { task, lock, timeout: time.map(|time| Allowance { time, grace }), to_result });
    Ok(())
}

fn to_result(outcome: &Outcome) -> Result<Object> {
    let (class, reason) = (RESULT.get(), (outcome.status != Status::Completed).then_some(outcome.reason.as_str()));
    let result = Object::blank(class)?;
    result.assign(class, b"status", &STATUS.case(outcome.status as usize).into())?;
    result.assign(class, b"reason", &reason.into())?;
    result.assign(class, b"seconds", &seconds_from_nanos(outcome.duration).into())?;
    Ok(result)
}
