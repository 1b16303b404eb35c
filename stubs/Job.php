<?php

namespace mexti;

/**
 * A task in a child process, under a lock and a timeout. It never overlaps itself. CLI only.
 *
 * The task opens its own connections, and its changes to variables stay in the child.
 */
final class Job
{
    /**
     * @param (callable(): mixed)|Command $task
     * @param float|null $timeout Seconds that a run may take.
     * @param float $grace Seconds from the timeout until what is left of the run is killed.
     * @param bool $capture Whether stdout and stderr go to the result, in place of the script's.
     * @param bool $inheritSockets If false, the script's connections and listening ports are dead in the task.
     */
    public function __construct(
        callable|Command $task,
        ?Lock $lock = null,
        ?float $timeout = null,
        float $grace = 5.0,
        bool $capture = false,
        bool $inheritSockets = true,
    ) {
    }

    /**
     * Adds a hook that runs in the child of every job, before a task that is PHP code.
     *
     * @param callable(): mixed $hook
     */
    public static function onFork(callable $hook): void
    {
    }

    /** Inside a task: the occurrence that was given to run() or start(), if any. */
    public static function occurrence(): ?\DateTimeImmutable
    {
    }

    /**
     * Waits for the end.
     *
     * @param \DateTimeInterface|null $occurrence The run is skipped unless this is later than any that was started
     *     under the same lock.
     */
    public function run(?\DateTimeInterface $occurrence = null): JobResult
    {
    }

    /** Returns at once. The driver of Timer reports the result to the onFinish handler. */
    public function start(?\DateTimeInterface $occurrence = null): void
    {
    }

    /**
     * Without a handler, a started run that fails or times out is written to the error log.
     *
     * @param callable(JobResult): mixed $handler
     */
    public function onFinish(callable $handler): static
    {
    }
}
