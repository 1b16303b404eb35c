<?php

namespace mexti;

final class JobResult
{
    public readonly JobStatus $status;

    /** Why it did not complete; null if it did. */
    public readonly ?string $reason;

    public readonly float $seconds;

    private function __construct()
    {
    }
}
