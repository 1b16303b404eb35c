<?php

namespace mexti;

/**
 * Deadlines and cron that live in a store, so that any process can set them and any worker can run them.
 *
 * An entry is a task's name, an id, a time and a payload. It stays in the store until its handler has ended well, so
 * a handler may run twice. Times are dates or Unix seconds, and names and ids have up to 255 bytes. Each method that
 * needs the store throws a StoreException within 5 seconds if it can't be used. After through(), it waits as long as
 * the PDO's own timeouts allow.
 */
final class Scheduler
{
    /**
     * It connects at first use.
     *
     * @param string $store "sqlite:" and a path, "sqlite::memory:", or the URL of Redis, PostgreSQL or MySQL.
     * @param string $namespace Keeps apart the applications that share a store.
     * @param float $lease Seconds within which a lost worker is noticed.
     */
    public function __construct(
        #[\SensitiveParameter] string $store,
        string $namespace = 'default',
        float $lease = 30.0,
    ) {
    }

    /**
     * Sets an entry, or replaces the one that has this id.
     *
     * @param mixed $payload Null, a scalar or an array of those, up to 1 MiB.
     */
    public function at(string $task, int|string $id, \DateTimeInterface|int|float $time, mixed $payload = null): void
    {
    }

    /**
     * Sets many entries with few writes. If it throws, some of them may have been set.
     *
     * @param iterable<int|string, \DateTimeInterface|int|float|array{\DateTimeInterface|int|float, mixed}> $entries
     *     By id: a time, or a time and a payload.
     */
    public function atMany(string $task, iterable $entries): void
    {
    }

    /** As at(), but returns false and changes nothing if that entry is waiting. */
    public function add(string $task, int|string $id, \DateTimeInterface|int|float $time, mixed $payload = null): bool
    {
    }

    /** Sets an entry with a new id, which it returns, for $delay seconds from now by the store's clock. */
    public function push(string $task, mixed $payload = null, float $delay = 0.0): string
    {
    }

    /**
     * Sets an entry that runs at each occurrence of a cron expression, or at $from and after each interval from there.
     * With the rule that the entry has already, it changes only the payload and $catchUp.
     *
     * @param \DateTimeInterface|int|float|null $from Without it, the first occurrence is the next after now.
     */
    public function repeat(
        string $task,
        int|string $id,
        Cron|\DateInterval $every,
        \DateTimeInterface|int|float|null $from = null,
        mixed $payload = null,
        CatchUp $catchUp = CatchUp::Latest,
    ): void {
    }

    /**
     * Keeps the payload, and starts the attempts anew. Of a repeating entry it moves only the coming occurrence.
     * Returns false if there is no such entry.
     */
    public function move(string $task, int|string $id, \DateTimeInterface|int|float $time): bool
    {
    }

    /** A run that is under way goes on, and is not retried. Returns false if there is no such entry. */
    public function cancel(string $task, int|string $id): bool
    {
    }

    /** The entry's time, which after a failed attempt is that of its retry. Null if there is none, or it has failed. */
    public function dueAt(string $task, int|string $id): ?\DateTimeImmutable
    {
    }

    public function entry(string $task, int|string $id): ?Entry
    {
    }

    /**
     * Lists the waiting entries by their time, the failed ones by when they failed, or the running ones.
     *
     * @param string|null $after The cursor of an entry that was in the same state.
     * @return \Iterator<int, Entry>
     */
    public function entries(string $task, EntryState $state = EntryState::Waiting, ?string $after = null): \Iterator
    {
    }

    /** Makes a waiting or failed entry run now, for the same due time. Returns false if there is no such entry. */
    public function retry(string $task, int|string $id): bool
    {
    }

    /** Cancels each entry of the task, and returns how many there were. Its history and a pause stay. */
    public function clear(string $task): int
    {
    }

    /** Makes a cron task run once more, now. Returns false if there is no such cron task. */
    public function trigger(string $task): bool
    {
    }

    /** No worker begins a run of the task until resume(). */
    public function pause(string $task): void
    {
    }

    public function resume(string $task): void
    {
    }

    /** Makes the task's failed entries due, with all their attempts. Returns how many there were. */
    public function retryFailed(string $task): int
    {
    }

    /** Deletes all that the store has of the task: its entries, history, totals and pause. */
    public function forget(string $task): void
    {
    }

    /**
     * The state of each task, or of one, by its name. Times are Unix seconds, and the totals count runs by the name of
     * their JobStatus.
     *
     * @return array<int|string, array{waiting: int, overdue: int, running: int, failed: int, paused: bool,
     *     next: ?float, workers: int, lastSuccess: ?float, totals: array<string, int>, stuck: bool, missed: int}>
     */
    public function status(?string $task = null): array
    {
    }

    /**
     * The runs that are under way, on any host. The oldest comes first, and the output is its last 32 KiB so far.
     *
     * @return list<array{task: string, id: int|string|null, due: float, attempt: int, host: string, pid: ?int,
     *     startedAt: float, output: ?string}>
     */
    public function running(?string $task = null): array
    {
    }

    /**
     * Ends the run of one entry, or all runs of the task, as a timeout would. Each is recorded as failed, and is not
     * retried. Returns how many were told to end.
     */
    public function kill(string $task, int|string|null $id = null): int
    {
    }

    /**
     * The run that ended last comes first. Times are Unix seconds, and a status is the name of a JobStatus.
     *
     * @return list<array{task: string, id: int|string|null, due: float, attempt: int, host: string, startedAt: float,
     *     seconds: float, status: string, reason: ?string, output: ?string}>
     */
    public function history(?string $task = null, int $limit = 20): array
    {
    }

    /**
     * Says how this worker runs the entries of a task. CLI only.
     *
     * @param (callable(Run): mixed)|Command $handler
     * @param list<int|float> $retryDelays Seconds from each failed attempt to the next.
     * @param float|null $timeout Seconds that a run may take.
     * @param int $concurrency How many runs of the task this worker has at once.
     * @param bool $fork If false, the handler is called in the worker itself, which is fast and has no timeout.
     * @param int|null $maxRunning How many runs of the task all workers together have at once.
     * @param float|null $perSecond How many runs of the task all workers together begin in a second.
     * @param int $reuse How many runs one child may take, one after another, so that it keeps its connections.
     */
    public function task(
        string $name,
        callable|Command $handler,
        array $retryDelays = [1, 10, 60, 600, 3600],
        ?float $timeout = null,
        int $concurrency = 1,
        bool $fork = true,
        ?int $maxRunning = null,
        ?float $perSecond = null,
        int $reuse = 1,
    ): static {
    }

    /**
     * Adds a task that runs at each occurrence of a cron expression, once across all workers. CLI only.
     *
     * @param (callable(Run): mixed)|Command $handler
     * @param \DateTimeZone|string|null $timezone Null is the script's.
     * @param list<int|float> $retryDelays Seconds from each failed attempt to the next.
     * @param float|null $timeout Seconds that a run may take.
     * @param float $jitter Puts off each start by up to so many seconds, the same for all workers.
     */
    public function cron(
        string $name,
        string $expression,
        callable|Command $handler,
        \DateTimeZone|string|null $timezone = null,
        array $retryDelays = [],
        ?float $timeout = null,
        CatchUp $catchUp = CatchUp::Latest,
        float $jitter = 0.0,
    ): static {
    }

    /**
     * The same store and namespace, reached through the application's connection to its PostgreSQL or MySQL. Each call
     * joins the transaction that is open there. It has every method but those that define tasks or run a worker. A
     * store in memory takes any PDO, and ignores it.
     */
    public function through(\PDO $db): Scheduler
    {
    }

    /**
     * Ends the run's entry when the open transaction is committed, and works only on what through() returns. It is
     * false if the run no longer holds the entry, or if that has been set, cancelled or completed since it was claimed.
     */
    public function complete(Run $run): bool
    {
    }

    /**
     * Claims a due entry of the first task listed that has one, for a worker loop of your own. It returns null if
     * none has come due within $wait seconds, or a signal has been handled meanwhile.
     *
     * @param string|list<string> $tasks
     */
    public function reserve(string|array $tasks, float $wait = 0.0): ?Reservation
    {
    }

    /**
     * Is called in the worker after each attempt and each skipped occurrence. Without a handler, a failed attempt is
     * written to the error log.
     *
     * @param callable(Run, JobResult): mixed $handler
     */
    public function onFinish(callable $handler): static
    {
    }

    /** From now on, whichever driver of Timer runs also runs these tasks. CLI only. */
    public function start(): void
    {
    }

    /** Takes no more entries. The runs that are under way finish and are recorded. CLI only. */
    public function stop(): void
    {
    }

    /**
     * Starts, and runs the loop until stop(), SIGTERM or SIGINT and the end of its runs. A second signal kills them.
     * CLI only.
     */
    public function run(): void
    {
    }
}
