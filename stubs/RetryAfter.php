<?php

namespace mexti;

/** A Scheduler's handler throws this to fail an attempt and say when the next comes, if any is left. */
final class RetryAfter extends \RuntimeException
{
    public function __construct(public readonly float $seconds, string $message = '', ?\Throwable $previous = null)
    {
    }
}
