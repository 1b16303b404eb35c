<?php

namespace mexti;

final class JobResult
{
    public readonly JobStatus $status;

    /** Why it did not complete; null if it did. */
    public readonly ?string $reason;

    public readonly float $seconds;

    /** The task's exit status; null if it never began, or was ended by a signal. */
    public readonly ?int $exitCode;

    /** With capture, the first and the last 32 KiB that the run wrote to stdout and stderr; otherwise null. */
    public readonly ?string $output;

    /** The exception that the task did not catch, as PHP prints it. */
    public readonly ?string $trace;

    /** Null unless the status is Skipped. */
    public readonly ?SkipReason $skipReason;

    /** What was given to run() or start(). */
    public readonly ?\DateTimeImmutable $occurrence;

    public readonly \DateTimeImmutable $startedAt;

    private function __construct()
    {
    }
}
