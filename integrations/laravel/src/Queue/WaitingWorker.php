<?php

declare(strict_types=1);

namespace mexti\Laravel\Queue;

use Illuminate\Contracts\Queue\Job;
use Illuminate\Queue\Events\WorkerStopping;
use Illuminate\Queue\Worker;
use Illuminate\Queue\WorkerOptions;
use Throwable;

/** Laravel's worker, which on mexti spends its --sleep waiting for a job, and so begins one as soon as it is due. */
final class WaitingWorker extends Worker
{
    /** Null unless it runs as a daemon. */
    private ?WorkerOptions $daemonOptions = null;

    private bool $skipsSleep = false;

    private ?MextiJob $runningJob = null;

    /** It takes over the state of Laravel's own, whose constructor differs between releases. */
    public function __construct(Worker $worker)
    {
        foreach (get_object_vars($worker) as $name => $value) {
            // @mago-expect analysis:string-member-selector
            $this->{(string) $name} = $value;
        }
        $this->events->listen(WorkerStopping::class, $this->releaseTimedOutJob(...));
    }

    public function daemon(mixed $connectionName, mixed $queue, WorkerOptions $options): mixed
    {
        $this->daemonOptions = $options;
        try {
            return parent::daemon($connectionName, $queue, $options);
        } finally {
            $this->daemonOptions = null;
        }
    }

    public function sleep(mixed $seconds): void
    {
        if (!$this->skipsSleep) {
            parent::sleep($seconds);
        }
        $this->skipsSleep = false;
    }

    protected function getNextJob(mixed $connection, mixed $queue): ?Job
    {
        $options = $this->daemonOptions;
        if (!$connection instanceof MextiQueue || $options === null) {
            return parent::getNextJob($connection, $queue);
        }
        // Laravel decides which queues to look at, since it may have paused some.
        $job = parent::getNextJob($connection, $queue);
        $queues = $connection->takeEmptyQueues();
        return $job ?? $this->waitForJob($connection, $queues, (float) $options->sleep);
    }

    protected function runJob(mixed $job, mixed $connectionName, WorkerOptions $options): void
    {
        $this->runningJob = $job instanceof MextiJob ? $job : null;
        try {
            parent::runJob($job, $connectionName, $options);
        } finally {
            $this->runningJob = null;
        }
    }

    /** A worker stops in the middle of a job only at its timeout. Handed back now, it need not wait for its lease. */
    private function releaseTimedOutJob(): void
    {
        [$job, $options] = [$this->runningJob, $this->daemonOptions];
        if ($job && $options && !$job->isDeletedOrReleased()) {
            rescue(fn () => $job->releaseAfterTimeout($this->calculateBackoff($job, $options)));
        }
    }

    /** @param list<string> $queues */
    private function waitForJob(MextiQueue $connection, array $queues, float $seconds): ?MextiJob
    {
        if ($queues === [] || $seconds <= 0 || $this->shouldQuit || $this->paused) {
            $this->skipsSleep = $this->shouldQuit;
            return null;
        }
        try {
            $job = $connection->popFirst($queues, $seconds);
        } catch (Throwable $e) {
            $this->exceptions->report($e);
            return null;
        }
        $this->skipsSleep = $job === null;
        if ($job && method_exists($this, 'raiseAfterJobPopEvent')) {
            $this->raiseAfterJobPopEvent($connection->getConnectionName(), $job);
        }
        return $job;
    }
}
