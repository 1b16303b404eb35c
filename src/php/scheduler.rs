//! `mexti\Scheduler` and `mexti\CatchUp`.

use super::duration::Seconds;
use super::entry_iterator::entries;
use super::job_result::to_result;
use super::reservation::reserve;
use super::scheduler_entries::{add, at, at_many, push};
use super::scheduler_series::{move_entry, repeat, retry};
use super::scheduler_tasks::{CATCH_UP, cron, task, worker};
use super::scheduler_through::{complete, through};
use super::scheduler_views::{entry, history, running, status};
use crate::job::date_at;
use crate::job::locks;
use crate::store::Address;
use crate::timer::Nanos;
use crate::worker::{self, OnFinish, Scheduler};
use crate::zend::{Call, ClassBuilder, Obj, Result, Startup};

const SHORTEST_LEASE: Nanos = Nanos::from_millis(100);

pub fn declare(startup: &Startup) {
    CATCH_UP.declare(startup, cr"mexti\CatchUp");
    ClassBuilder::new(startup, r"mexti\Scheduler")
        .sealed()
        .not_serializable()
        .uncounted_method("__construct(string $store, string $namespace = 'default', float $lease = 30.0)", construct)
        .secret("__construct", 0)
        .method("at(string $task, int|string $id, DateTimeInterface|int|float $time, mixed $payload = null): void", at)
        .method("atMany(string $task, iterable $entries): void", at_many)
        .method("move(string $task, int|string $id, DateTimeInterface|int|float $time): bool", move_entry)
        .method(
            "add(string $task, int|string $id, DateTimeInterface|int|float $time, mixed $payload = null): bool",
            add,
        )
        .method("push(string $task, mixed $payload = null, float $delay = 0.0): string", push)
        .method(
            "repeat(string $task, int|string $id, mexti\\Cron|DateInterval $every, \
             DateTimeInterface|int|float|null $from = null, mixed $payload = null, \
             mexti\\CatchUp $catchUp = \\mexti\\CatchUp::Latest): void",
            repeat,
        )
        .method("retry(string $task, int|string $id): bool", retry)
        .method("clear(string $task): int", |call| {
            call.arg(0).and_then(|task| this(call).change_entries(&task, |store| store.clear(&task)))
        })
        .method(r"entry(string $task, int|string $id): ?mexti\Entry", entry)
        .method(
            "entries(string $task, mexti\\EntryState $state = \\mexti\\EntryState::Waiting, ?string $after = null): \
             Iterator",
            entries,
        )
        .method("cancel(string $task, int|string $id): bool", |call| {
            let (task, id) = (call.arg(0)?, call.arg(1)?);
            this(call).change_entries(&task, |store| store.cancel(&task, &id))
        })
        .method("dueAt(string $task, int|string $id): ?DateTimeImmutable", |call| {
            this(call).store()?.time_of(&call.arg(0)?, &call.arg(1)?)?.map(|time| date_at(time.0)).transpose()
        })
        .method("trigger(string $task): bool", |call| this(call).trigger(&call.arg(0)?))
        .method("pause(string $task): void", |call| set_paused(call, true))
        .method("resume(string $task): void", |call| set_paused(call, false))
        .method("retryFailed(string $task): int", |call| {
            call.arg(0).and_then(|task| this(call).change(|store| store.retry_failed(&task)))
        })
        .method("forget(string $task): void", |call| {
            call.arg(0).and_then(|task| this(call).change(|store| store.forget(&task)))
        })
        .method("status(?string $task = null): array", status)
        .method("running(?string $task = null): array", running)
        .method("kill(string $task, int|string|null $id = null): int", |call| {
            let (task, id) = (call.arg(0)?, call.arg_or(1, None)?);
            this(call).change(|store| store.kill(&task, id.as_ref()))
        })
        .method("history(?string $task = null, int $limit = 20): array", history)
        .method(
            "task(string $name, callable|mexti\\Command $handler, array $retryDelays = [1, 10, 60, 600, 3600], \
             ?float $timeout = null, int $concurrency = 1, bool $fork = true, ?int $maxRunning = null, \
             ?float $perSecond = null, int $reuse = 1): static",
            task,
        )
        .method(
            "cron(string $name, string $expression, callable|mexti\\Command $handler, \
             DateTimeZone|string|null $timezone = null, array $retryDelays = [], ?float $timeout = null, \
             mexti\\CatchUp $catchUp = \\mexti\\CatchUp::Latest, float $jitter = 0.0): static",
            cron,
        )
        .method(r"through(PDO $db): mexti\Scheduler", through)
        .method(r"complete(mexti\Run $run): bool", complete)
        .method(r"reserve(string|array $tasks, float $wait = 0.0): ?mexti\Reservation", reserve)
        .method("onFinish(callable $handler): static", |call| {
            this(call).require_own_connection()?;
            this(call).set_on_finish(OnFinish { handler: call.arg(0)?, to_result });
            Ok(this(call).clone())
        })
        .method("start(): void", |call| worker::start(worker(call)?))
        .method("stop(): void", |call| worker(call).map(|scheduler| scheduler.stop()))
        .method("run(): void", |call| worker::run(worker(call)?))
        .declare_native::<Scheduler>();
}

fn this(call: &Call) -> &Obj<Scheduler> {
    call.this()
}

fn construct(call: &mut Call) -> Result<()> {
    // Before anything can throw, the count of arguments included.
    let store = call.take_secret(0)?;
    call.check_count()?;
    let address = Address::parse(&store, &locks::surroundings())?;
    let namespace = (call.args().len() > 1).then(|| call.arg(1)).transpose()?;
    let lease = (call.args().len() > 2).then(|| call.arg(2)).transpose()?.map(|Seconds(lease)| lease);
    if lease.is_some_and(|lease| lease < SHORTEST_LEASE) {
        return Err(call.bad_value(2, "must be at least 0.1"));
    }
    this(call).open(address, namespace, lease)
}

fn set_paused(call: &Call, paused: bool) -> Result<()> {
    call.arg(0).and_then(|task| this(call).change(|store| store.set_paused(&task, paused)))
}
