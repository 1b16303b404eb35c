<?php

namespace mexti;

/** set_time_limit() by the clock, so that it also ends a script that waits. CLI only. */
final class Deadline
{
    private function __construct()
    {
    }

    /**
     * After $seconds the script gets a fatal error. If it is still there $grace seconds later, it is killed,
     * with the processes that it has started. It replaces any earlier deadline.
     */
    public static function set(float $seconds, float $grace = 5.0): void
    {
    }

    public static function clear(): void
    {
    }

    /** @return float|null Seconds, or null if no deadline is set. */
    public static function remaining(): ?float
    {
    }
}
