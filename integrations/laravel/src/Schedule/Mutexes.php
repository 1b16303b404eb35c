<?php

declare(strict_types=1);

namespace mexti\Laravel\Schedule;

use DateTimeInterface;
use Illuminate\Cache\FileStore;
use Illuminate\Console\Scheduling\CacheEventMutex;
use Illuminate\Console\Scheduling\Event;
use Illuminate\Console\Scheduling\EventMutex;
use mexti\Reservation;
use mexti\Scheduler;
use mexti\StoreException;

/**
 * What withoutOverlapping() and onOneServer() rest on. A mutex is a reservation of a task's only entry, so it lasts
 * as long as its process. The claim to a minute is an entry that only the first host can add.
 */
final class Mutexes implements EventMutex
{
    public const MINUTES = 'minutes';

    /** Seconds for which a claim is kept, as in Laravel. */
    private const CLAIM_LIFE = 3600;

    /** @var array<int, string> By the event's object id. */
    private array $tasks = [];

    /** @var array<string, Reservation> By task. */
    private array $held = [];

    /** @var array<string, bool> By mutex name, for the repeats of a sub-minute event. */
    private array $claims = [];

    public function __construct(private readonly Scheduler $scheduler)
    {
    }

    /** Takes the place of the event's cache, unless the application has given it a mutex of its own. */
    public function adopt(Event $event): void
    {
        $mutex = $event->mutex;
        if ($event->withoutOverlapping && $mutex instanceof CacheEventMutex) {
            // A cache in files keeps runs apart only on its own host.
            $cache = $mutex->cache->store($mutex->store)->getStore();
            $scope = $cache instanceof FileStore ? php_uname('n') . (string) realpath($cache->getDirectory()) : '';
            $this->tasks[spl_object_id($event)] = sha1($scope . $event->mutexName());
            $event->preventOverlapsUsing($this);
        }
    }

    /** Returns false if another run of the event is in the way. */
    public function holdIfNeeded(Event $event): bool
    {
        return $event->mutex !== $this || $this->create($event);
    }

    public function create(Event $event): bool
    {
        $task = $this->tasks[spl_object_id($event)];
        if (!isset($this->held[$task])) {
            $this->scheduler->add($task, 'mutex', 0);
            $reservation = $this->scheduler->reserve($task);
            if ($reservation === null) {
                return false;
            }
            $this->held[$task] = $reservation;
        }
        return true;
    }

    public function exists(Event $event): bool
    {
        $task = $this->tasks[spl_object_id($event)];
        try {
            return ($this->scheduler->status($task)[$task]['running'] ?? 0) > 0;
        } catch (StoreException) {
            // To throw here would end all the events of this minute. create() fails for this one alone.
            return false;
        }
    }

    public function forget(Event $event): void
    {
        $task = $this->tasks[spl_object_id($event)] ?? '';
        $reservation = $this->held[$task] ?? null;
        unset($this->held[$task]);
        rescue(fn (): ?bool => $reservation?->complete());
    }

    /** Whether this process is the first, on any host, to ask for the event in this minute. */
    public function isFirst(Event $event, DateTimeInterface $time): bool
    {
        if ($this->claims === []) {
            $this->removeOldClaims();
        }
        $name = $event->mutexName();
        $id = sha1($name) . '@' . intdiv($time->getTimestamp(), 60);
        return $this->claims[$name] ??= $this->scheduler->add(self::MINUTES, $id, time() + self::CLAIM_LIFE);
    }

    private function removeOldClaims(): void
    {
        foreach ($this->scheduler->entries(self::MINUTES) as $claim) {
            if ($claim->due->getTimestamp() > time()) {
                return;
            }
            $this->scheduler->cancel(self::MINUTES, $claim->id);
        }
    }
}
