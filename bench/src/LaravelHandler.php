<?php

declare(strict_types=1);

namespace mexti\Bench;

use Illuminate\Contracts\Queue\Job;

/** The least that a job of Laravel's queue can do. */
final class LaravelHandler
{
    public int $checksum = 0;

    /** @param array{order: int} $payload */
    public function fire(Job $job, array $payload): void
    {
        $this->checksum += $payload['order'];
        $job->delete();
    }
}
