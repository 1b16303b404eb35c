<?php

namespace mexti;

/**
 * An attempt at an entry, from Scheduler::reserve(). Its lease is renewed for as long as the object lives. One that is
 * dropped is a failed attempt, and is due again at once.
 *
 * Each method returns false, and changes nothing, once the lease is lost or the reservation has ended, and in a forked
 * child.
 */
final class Reservation
{
    public readonly Run $run;

    private function __construct()
    {
    }

    /**
     * The attempt has ended well.
     *
     * @param string $output If given, the history has the run and the last 64 KiB of this.
     */
    public function complete(string $output = ''): bool
    {
    }

    public function isHeld(): bool
    {
    }

    /**
     * Spends the attempt, and makes the entry due again after so many seconds.
     *
     * @param string|null $reason With one, the attempt is recorded as a failure.
     * @param mixed $payload Null keeps the payload.
     */
    public function release(float $delay = 0.0, ?string $reason = null, mixed $payload = null): bool
    {
    }

    /**
     * The attempt has failed, and was the last.
     *
     * @param bool $keep If false, the entry is removed instead of being kept as failed.
     */
    public function fail(string $reason, bool $keep = true): bool
    {
    }
}
