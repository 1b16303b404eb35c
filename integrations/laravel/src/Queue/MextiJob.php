<?php

declare(strict_types=1);

namespace mexti\Laravel\Queue;

use Illuminate\Container\Container;
use Illuminate\Contracts\Queue\Job as JobContract;
use Illuminate\Queue\Jobs\Job;
use mexti\Reservation;
use Throwable;
use UnexpectedValueException;

/** A job that a worker has taken. No other worker gets it for as long as this object lives. */
final class MextiJob extends Job implements JobContract
{
    private readonly string $body;

    /** Why this attempt failed, for the history. */
    private ?string $reason = null;

    private bool $isFailing = false;

    private ?Throwable $thrownByHook = null;

    public function __construct(Container $container, private readonly Reservation $reservation, string $connection)
    {
        $run = $reservation->run;
        if (!is_string($run->payload) || !is_array(json_decode($run->payload, true))) {
            $reservation->fail($reason = "The entry $run->id of the queue $run->task is not a job of Laravel's");
            throw new UnexpectedValueException("$reason, so mexti keeps it as failed.");
        }
        $this->container = $container;
        $this->connectionName = $connection;
        $this->queue = $run->task;
        $this->body = $run->payload;
    }

    public function getJobId(): string
    {
        return (string) $this->reservation->run->id;
    }

    public function getRawBody(): string
    {
        return $this->body;
    }

    public function attempts(): int
    {
        return $this->reservation->run->attempt;
    }

    public function fire(): void
    {
        try {
            parent::fire();
        } catch (Throwable $e) {
            $this->reason = $this->describe($e);
            throw $e;
        }
    }

    public function delete(): void
    {
        parent::delete();
        if (!$this->isFailing) {
            $this->reservation->complete();
        }
    }

    public function release(mixed $delay = 0): void
    {
        parent::release($delay);
        $this->reservation->release(MextiQueue::seconds($delay), $this->reason);
    }

    public function releaseAfterTimeout(int $delay): void
    {
        $this->reason = "{$this->resolveName()} timed out";
        $this->release($delay);
    }

    /** The entry goes only once Laravel has recorded the failed job. If it can't, mexti keeps the entry as failed. */
    public function fail(mixed $e = null): void
    {
        if ($this->isFailing) {
            return;
        }
        $this->isFailing = true;
        $reason = $e instanceof Throwable ? $this->describe($e) : "{$this->resolveName()} called fail()";
        try {
            parent::fail($e);
        } catch (Throwable $trouble) {
            $this->reservation->fail($reason, keep: $trouble !== $this->thrownByHook);
            throw $trouble;
        }
        $this->reservation->fail($reason, keep: false);
    }

    protected function failed(mixed $e): void
    {
        try {
            parent::failed($e);
        } catch (Throwable $thrown) {
            throw $this->thrownByHook = $thrown;
        }
    }

    private function describe(Throwable $e): string
    {
        return sprintf('%s: %s: %s', $this->resolveName(), $e::class, $e->getMessage());
    }
}
