<?php

declare(strict_types=1);

namespace mexti\Symfony;

use mexti\Lock;
use SensitiveParameter;
use Symfony\Component\Lock\Exception\LockConflictedException;
use Symfony\Component\Lock\Key;
use Symfony\Component\Lock\PersistingStoreInterface;

/** Locks in Redis that last for as long as their process holds them, whatever ttl they were created with. */
final class LockStore implements PersistingStoreInterface
{
    /** @param float $lease Seconds for which a lock may outlast a process that has died. */
    public function __construct(
        #[SensitiveParameter] private readonly string $url,
        private readonly float $lease = 30.0,
    ) {
        Store::requireExtension();
    }

    public function save(Key $key): void
    {
        if (!$this->lock($key)->acquire()) {
            throw new LockConflictedException();
        }
    }

    public function delete(Key $key): void
    {
        $this->lock($key)->release();
    }

    public function exists(Key $key): bool
    {
        return $this->lock($key)->isHeld();
    }

    public function putOffExpiration(Key $key, float $ttl): void
    {
        if (!$this->exists($key)) {
            throw new LockConflictedException();
        }
    }

    private function lock(Key $key): Lock
    {
        if (!$key->hasState(self::class)) {
            $key->setState(self::class, Lock::redis($this->url, (string) $key, $this->lease));
            $key->markUnserializable();
        }
        return $key->getState(self::class);
    }
}
