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
     * @param callable(): mixed $task
     * @param float $grace Seconds from the timeout until a task that is stuck is killed.
     */
    public function __construct(callable $task, ?Lock $lock = null, ?float $timeout = null, float $grace = 5.0)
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
