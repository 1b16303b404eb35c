<?php

namespace mexti;

/**
 * Timers, in one queue that loop(), run() or dispatch() drives. A timer never fires early.
 *
 * A delay that is negative, NAN or over 100 years is a ValueError. Adding a timer past the ini setting
 * mexti.max_timers is an OverflowException.
 */
class Timer
{
    /**
     * @param int|float|null $interval In seconds. Null adds nothing.
     * @param callable|array{class-string, string} $func For an instance method, the class is built once.
     * @param array<mixed> $argv Passed by position.
     * @param bool $persist Whether it repeats.
     * @return ($interval is null ? null : int) The timer's id.
     */
    public static function add(
        int|float|null $interval,
        callable|array $func,
        array $argv = [],
        bool $persist = false
    ): ?int {
    }

    /**
     * Returns at once. Timers then fire from SIGALRM, whenever pcntl dispatches signals.
     *
     * @param int|float|null $time Wake at most once in this many seconds.
     * @throws \Error Without the pcntl extension.
     */
    public static function run(int|float|null $time = null): void
    {
    }

    /** The same as clearAll(). */
    public static function dellAll(): void
    {
    }

    /** The same as dispatch(). */
    public static function task(): void
    {
    }

    /** Installs the SIGALRM handler without arming it. The script's own pcntl_alarm() then drives the timers. */
    public static function installHandler(): void
    {
    }

    /** The SIGALRM handler. Called by a script, it runs what is due. */
    public static function signalHandler(): void
    {
    }

    /**
     * Calls $callback($id, ...$params) every $ms milliseconds.
     *
     * @param positive-int $ms
     * @return int The timer's id.
     */
    public static function tick(int $ms, callable $callback, mixed ...$params): int
    {
    }

    /**
     * Calls $callback(...$params) once, after $ms milliseconds.
     *
     * @return int The timer's id.
     */
    public static function after(int $ms, callable $callback, mixed ...$params): int
    {
    }

    /** @return bool Whether the timer existed. */
    public static function clear(int $id): bool
    {
    }

    /** @return true */
    public static function clearAll(): bool
    {
    }

    /** A one-shot exists until its callback has returned. */
    public static function exists(int $id): bool
    {
    }

    /**
     * @return array{exec_msec: int, exec_count: int, interval: int, removed: false}|null Milliseconds until it
     *     fires, how often it has, and a repeat's interval in milliseconds or else 0.
     */
    public static function info(int $id): ?array
    {
    }

    /** @return \Iterator<int, int> A snapshot of the ids, oldest first. */
    public static function list(): \Iterator
    {
    }

    /** @return array{initialized: true, num: int, round: int} How many timers there are, and dispatches have been. */
    public static function stats(): array
    {
    }

    /**
     * Moves a timer. A cron timer skips its occurrences before the new time.
     *
     * @param \DateTimeInterface|int|null $when A time, milliseconds from now, or null for its own delay again.
     * @return bool Whether the timer exists.
     */
    public static function reset(int $id, \DateTimeInterface|int|null $when = null): bool
    {
    }

    /**
     * Calls $callback(...$params) once, at a time on the wall clock. One that has passed is due at once.
     *
     * @param \DateTimeInterface|int|float $time A date or a Unix timestamp.
     * @return int The timer's id.
     */
    public static function at(\DateTimeInterface|int|float $time, callable $callback, mixed ...$params): int
    {
    }

    /**
     * @param callable(\DateTimeImmutable): mixed $callback Gets the occurrence.
     * @return int The timer's id.
     * @throws \ValueError If the expression is bad or impossible, or the zone unknown.
     */
    public static function cron(
        string $expression,
        callable $callback,
        \DateTimeZone|string|null $timezone = null
    ): int {
    }

    /**
     * @param (callable(\Throwable, int): mixed)|null $handler Gets what a callback throws, and the timer's id, or 0
     *     for a job's onFinish handler.
     */
    public static function onError(?callable $handler): void
    {
    }

    /** Runs timers until none is left and no started job is running, or until stop(). */
    public static function loop(): void
    {
    }

    /** Ends loop() after the running callback or, outside a loop, the wake-ups of run(). */
    public static function stop(): void
    {
    }

    /** @return int How many timers were due, and ran. Inside another dispatch, none. */
    public static function dispatch(): int
    {
    }

    /** @return float|null Seconds until dispatch() should be called, or null if there is nothing to wait for. */
    public static function nextDelay(): ?float
    {
    }

    /** @return resource Readable when something is due. Wait on it; don't read from it. */
    public static function stream()
    {
    }

    /** @return float The Unix time as timers see it. */
    public static function now(): float
    {
    }

    /** For tests: stops the timers' clock, at the given time or now. */
    public static function freeze(?\DateTimeInterface $at = null): void
    {
    }

    /**
     * Moves the frozen clock on, and runs each timer with now() at its deadline.
     *
     * @return int How many ran.
     */
    public static function advance(float $seconds): int
    {
    }

    public static function unfreeze(): void
    {
    }
}
