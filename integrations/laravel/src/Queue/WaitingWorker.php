<?php

declare(strict_types=1);

namespace mexti\Laravel\Queue;

use Illuminate\Contracts\Queue\Job;
use Illuminate\Queue\Worker;
use Illuminate\Queue\WorkerOptions;
use Throwable;

/** Laravel's worker, which on mexti spends its --sleep waiting for a job, and so begins one as soon as it is due. */
final class WaitingWorker extends Worker
{
    /** Null unless it runs as a daemon. */
    private ?WorkerOptions $daemonOptions = null;

    private bool $hasWaited = false;

    private ?MextiJob $takenJob = null;

    /** It takes over the state of Laravel's own, whose constructor differs between releases. */
    public function __construct(Worker $worker)
    {
        foreach (get_object_vars($worker) as $name => $value) {
            $this->$name = $value;
        }
    }

    public function daemon(mixed $connectionName, mixed $queue, WorkerOptions $options): mixed
    {
        $this->daemonOptions = $options;
        try {
            return parent::daemon($connectionName, $queue, $options);
        } finally {
            $this->daemonOptions = $this->takenJob = null;
        }
    }

    public function sleep(mixed $seconds): void
    {
        if (!$this->hasWaited) {
            parent::sleep($seconds);
        }
        $this->hasWaited = false;
    }

    /** Laravel calls this when a job has timed out. Handed back now, the job need not wait for its lease to end. */
    public function kill(mixed $status = 0, mixed ...$details): never
    {
        try {
            if ($this->takenJob && $this->daemonOptions) {
                $this->takenJob->releaseAfterTimeout($this->calculateBackoff($this->takenJob, $this->daemonOptions));
            }
        } finally {
            parent::kill($status, ...$details);
            exit($status);
        }
    }

    protected function getNextJob(mixed $connection, mixed $queue): ?Job
    {
        $this->takenJob = null;
        if (!$connection instanceof MextiQueue || $this->daemonOptions === null) {
            return parent::getNextJob($connection, $queue);
        }
        // Laravel decides which queues to look at, since it may have paused some.
        $job = parent::getNextJob($connection, $queue);
        $queues = $connection->takeEmptyQueues();
        $job ??= $this->waitForJob($connection, $queues, (float) $this->daemonOptions->sleep);
        $this->takenJob = $job instanceof MextiJob ? $job : null;
        return $job;
    }

    /** @param list<string> $queues */
    private function waitForJob(MextiQueue $connection, array $queues, float $seconds): ?MextiJob
    {
        if ($queues === [] || $seconds <= 0 || $this->shouldQuit || $this->paused) {
            return null;
        }
        try {
            $job = $connection->popFirst($queues, $seconds);
        } catch (Throwable $e) {
            $this->exceptions->report($e);
            return null;
        }
        $this->hasWaited = $job === null;
        if ($job && method_exists($this, 'raiseAfterJobPopEvent')) {
            $this->raiseAfterJobPopEvent($connection->getConnectionName(), $job);
        }
        return $job;
    }
}
