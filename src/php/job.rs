//! `mexti\Job`.

use super::deadline::DEFAULT_GRACE;
use super::duration::timeout;
use super::job_result::to_result;
use super::lock;
use crate::job::{Job, Settings, context, foreground, started};
use crate::zend::{Call, ClassBuilder, Obj, Result, Startup, engine};

pub fn declare(startup: &Startup) {
    ClassBuilder::new(startup, r"mexti\Job")
        .sealed()
        .not_serializable()
        .method(
            "__construct(callable|mexti\\Command $task, ?mexti\\Lock $lock = null, ?float $timeout = null, \
             float $grace = 5.0, bool $capture = false, bool $inheritSockets = true)",
            construct,
        )
        .method(r"run(?DateTimeInterface $occurrence = null): mexti\JobResult", |call| {
            foreground::run(this(call)?, call.arg_or(0, None)?)
        })
        .method("start(?DateTimeInterface $occurrence = null): void", |call| {
            started::start(this(call)?, call.arg_or(0, None)?)
        })
        .method("onFinish(callable $handler): static", |call| {
            this(call)?.on_finish(call.arg(0)?);
            this(call).cloned()
        })
        // An application's bootstrap may call these two under any server, where they do nothing.
        .method("static onFork(callable $hook): void", |call| {
            engine::require_request()?;
            call.arg(0).map(context::on_fork)
        })
        .method("static occurrence(): ?DateTimeImmutable", |_| Ok(context::occurrence().map(|it| it.date)))
        .declare_native::<Job>();
}

/// A server's worker must not fork.
fn this(call: &Call) -> Result<&Obj<Job>> {
    engine::require_cli("Job").map(|()| call.this())
}

fn construct(call: &mut Call) -> Result<()> {
    this(call)?.configure(Settings {
        work: call.arg(0)?,
        lock: call.arg_or::<Option<&Obj<lock::State>>>(1, None)?.map(|state| state.lock()).transpose()?,
        timeout: timeout(call, 2)?,
        grace: call.arg_or(3, DEFAULT_GRACE)?.0,
        capture: call.arg_or(4, false)?,
        inherit_sockets: call.arg_or(5, true)?,
        to_result,
    });
    Ok(())
}
