<?php

declare(strict_types=1);

namespace mexti\Laravel\Queue;

use BackedEnum;
use DateInterval;
use DateTimeInterface;
use Illuminate\Contracts\Queue\ClearableQueue;
use Illuminate\Contracts\Queue\Queue as QueueContract;
use Illuminate\Queue\InvalidPayloadException;
use Illuminate\Queue\Queue;
use Illuminate\Support\Carbon;
use mexti\Laravel\Store;
use mexti\Scheduler;
use UnitEnum;

/** A queue is the task of the same name, and a job is an entry whose payload is the job's JSON. */
final class MextiQueue extends Queue implements QueueContract, ClearableQueue
{
    private const LARGEST_JOB = 1024 * 1024;

    /** @var array<array-key, string> */
    private array $emptyQueues = [];

    public function __construct(private readonly Store $store, private readonly string $default, bool $afterCommit)
    {
        $this->dispatchAfterCommit = $afterCommit;
    }

    public function push(mixed $job, mixed $data = '', mixed $queue = null): mixed
    {
        return $this->enqueue($job, $data, $queue, null);
    }

    public function later(mixed $delay, mixed $job, mixed $data = '', mixed $queue = null): mixed
    {
        return $this->enqueue($job, $data, $queue, $delay);
    }

    public function bulk(mixed $jobs, mixed $data = '', mixed $queue = null): void
    {
        foreach ((array) $jobs as $job) {
            $this->enqueue($job, $data, $queue, $job->delay ?? null);
        }
    }

    /**
     * The job gets a new id, so that queue:retry never replaces a newer job.
     *
     * @param array<array-key, mixed> $options
     */
    public function pushRaw(mixed $payload, mixed $queue = null, array $options = []): string
    {
        return $this->write($this->getQueue($queue), null, self::checked($payload), null);
    }

    /** Gives the job with this mextiId() another time, or a delay from now. Returns false if there is no such job. */
    public function move(int|string $id, DateTimeInterface|DateInterval|int|float $delay, mixed $queue = null): bool
    {
        [$task, $time] = [$this->getQueue($queue), self::timeAfter($delay)];
        return $this->store->inTransaction(fn (Scheduler $scheduler): bool => $scheduler->move($task, $id, $time));
    }

    /** Removes the job with this mextiId(). Returns false if there is no such job. */
    public function cancel(int|string $id, mixed $queue = null): bool
    {
        $task = $this->getQueue($queue);
        return $this->store->inTransaction(fn (Scheduler $scheduler): bool => $scheduler->cancel($task, $id));
    }

    public function clear(mixed $queue = null): int
    {
        $task = $this->getQueue($queue);
        return $this->store->inTransaction(fn (Scheduler $scheduler): int => $scheduler->clear($task));
    }

    public function pop(mixed $queue = null): ?MextiJob
    {
        $task = $this->getQueue($queue);
        $job = $this->popFirst([$task], 0.0);
        if ($job === null) {
            $this->emptyQueues[$task] = $task;
        }
        return $job;
    }

    /** @param list<string> $queues The first that has a job gives it. */
    public function popFirst(array $queues, float $wait): ?MextiJob
    {
        $reservation = $this->store->scheduler->reserve($queues, $wait);
        return $reservation ? new MextiJob($this->container, $reservation, $this->connectionName) : null;
    }

    /** @return list<string> The queues in which pop() has found nothing since the last call, in order. */
    public function takeEmptyQueues(): array
    {
        [$queues, $this->emptyQueues] = [array_values($this->emptyQueues), []];
        return $queues;
    }

    public function size(mixed $queue = null): int
    {
        $status = $this->status($queue);
        return $status['waiting'] + $status['running'];
    }

    public function pendingSize(mixed $queue = null): int
    {
        return $this->status($queue)['overdue'];
    }

    public function delayedSize(mixed $queue = null): int
    {
        $status = $this->status($queue);
        return $status['waiting'] - $status['overdue'];
    }

    public function reservedSize(mixed $queue = null): int
    {
        return $this->status($queue)['running'];
    }

    /** As with Laravel's database driver, this is when the job became available. */
    public function creationTimeOfOldestPendingJob(mixed $queue = null): ?int
    {
        $status = $this->status($queue);
        return $status['overdue'] > 0 ? (int) $status['next'] : null;
    }

    public function getQueue(mixed $queue): string
    {
        if ($queue instanceof UnitEnum) {
            $queue = $queue instanceof BackedEnum ? $queue->value : $queue->name;
        }
        $name = (string) ($queue ?: $this->default);
        // Laravel 13 can forward one queue to another.
        return method_exists($this, 'resolveQueue') ? $this->resolveQueue($name) : $name;
    }

    /** The seconds that a delay of Laravel's stands for, with their fraction. */
    public static function seconds(mixed $delay): float
    {
        $now = Carbon::now();
        if ($delay instanceof DateInterval) {
            $delay = $now->copy()->add($delay);
        }
        if ($delay instanceof DateTimeInterface) {
            $delay = (float) $delay->format('U.u') - (float) $now->format('U.u');
        }
        return max(0.0, (float) $delay);
    }

    private function enqueue(mixed $job, mixed $data, mixed $queue, mixed $delay): mixed
    {
        $task = $this->getQueue($queue);
        // Now, since after a commit it would be too late to refuse the job.
        $payload = self::checked($this->createPayload($job, $task, $data));
        // A batch would never end if one of its jobs were replaced.
        $id = is_object($job) && method_exists($job, 'mextiId') && !isset($job->batchId) ? $job->mextiId() : null;
        $write = fn (): string => $this->write($task, $id, $payload, $delay);
        return $this->enqueueUsing($job, $payload, $queue, $delay, $write);
    }

    private function write(string $task, int|string|null $id, string $payload, mixed $delay): string
    {
        return $this->store->inTransaction(function (Scheduler $scheduler) use ($task, $id, $payload, $delay): string {
            if ($id === null) {
                return $scheduler->push($task, $payload, self::seconds($delay));
            }
            $scheduler->at($task, $id, self::timeAfter($delay), $payload);
            return (string) $id;
        });
    }

    /** @return array{waiting: int, overdue: int, running: int, next: ?float, ...} */
    private function status(mixed $queue): array
    {
        $task = $this->getQueue($queue);
        return $this->store->inTransaction(fn (Scheduler $scheduler): array => $scheduler->status($task))[$task]
            ?? ['waiting' => 0, 'overdue' => 0, 'running' => 0, 'next' => null];
    }

    private static function timeAfter(mixed $delay): DateTimeInterface|float
    {
        return $delay instanceof DateTimeInterface ? $delay : microtime(true) + self::seconds($delay);
    }

    private static function checked(string $payload): string
    {
        if (strlen($payload) > self::LARGEST_JOB) {
            throw new InvalidPayloadException(sprintf(
                'The job %s takes %s bytes, and mexti stores up to 1 MiB. '
                . 'Put its data in a file or a table, and give the job the path or the id.',
                json_decode($payload, true)['displayName'] ?? 'without a name',
                number_format(strlen($payload)),
            ));
        }
        return $payload;
    }
}
