<?php

namespace mexti;

/** Held until release() or the end of the script, even if the object is dropped. It ends with its holder. */
final class Lock
{
    private function __construct()
    {
    }

    /** flock(2) on a file, which is made if need be, and never removed. */
    public static function file(string $path): Lock
    {
    }

    /**
     * A lease in Redis, which a native thread renews.
     *
     * @param string $url redis://, rediss://, unix://, redis+sentinel:// or redis+cluster://. See docs/redis.md.
     * @param float $ttl Seconds for which the lock may outlast a holder that has died.
     * @throws \ValueError If the URL is malformed or ambiguous.
     */
    public static function redis(#[\SensitiveParameter] string $url, string $name, float $ttl = 30.0): Lock
    {
    }

    /**
     * @param float $wait Seconds to wait for it.
     * @return bool False if someone else holds it.
     * @throws LockException
     */
    public function acquire(float $wait = 0.0): bool
    {
    }

    /**
     * Calls $work under the lock, and releases it however $work ends. A lock that was held before stays held.
     *
     * @param callable(): mixed $work
     * @param float $wait Seconds to wait for the lock.
     * @return bool False, with $work not called, if someone else holds it.
     * @throws LockException
     */
    public function run(callable $work, float $wait = 0.0): bool
    {
    }

    public function release(): void
    {
    }

    /** False also once a lease could not be renewed in time. */
    public function isHeld(): bool
    {
    }

    /**
     * @return array{host: ?string, pid: ?int, since: ?int}|null Null if it is free. Of a program that calls flock()
     *     itself, not all is known.
     * @throws LockException
     */
    public function holder(): ?array
    {
    }

    /** @return int|null A fencing token, higher with each acquisition; null unless the lock is held. */
    public function token(): ?int
    {
    }
}
