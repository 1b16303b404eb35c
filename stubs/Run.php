<?php

namespace mexti;

/** One attempt at an entry of a Scheduler. The constructor is for testing a handler. */
final class Run
{
    /**
     * @param int|string|null $id As an array key, so "5" is 5. It is null for a cron task.
     * @param \DateTimeImmutable $due The time that it runs for, which a retry keeps.
     * @param int $attempt Counts from 1.
     * @param int $token Is higher for each later attempt at the same entry.
     */
    public function __construct(
        public readonly string $task,
        public readonly int|string|null $id,
        public readonly mixed $payload,
        public readonly \DateTimeImmutable $due,
        public readonly int $attempt = 1,
        public readonly int $token = 0,
    ) {
    }
}
