<?php

namespace mexti;

/** An entry of a Scheduler, as it was when it was read. Its dates are in the script's zone. */
final class Entry
{
    public readonly string $task;

    public readonly int|string $id;

    /** Null too if it can't be read. */
    public readonly mixed $payload;

    public readonly EntryState $state;

    /** The time that it runs for. */
    public readonly \DateTimeImmutable $due;

    /** When it is to run, which for a retry is later than $due. Null unless it is waiting. */
    public readonly ?\DateTimeImmutable $nextAttempt;

    /** How many attempts have failed since it was set. */
    public readonly int $failures;

    /** Up to 1 KiB of the reason for the last of those. */
    public readonly ?string $lastError;

    /** For a repeating entry: its cron expression, or its interval in the form "P1M". */
    public readonly ?string $every;

    /** Give this to Scheduler::entries() to go on behind this entry. */
    public readonly string $cursor;

    private function __construct()
    {
    }
}
