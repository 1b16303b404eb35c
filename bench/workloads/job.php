<?php

/** Runs an empty task in a child process n times. */

declare(strict_types=1);

use mexti\Job;
use mexti\JobStatus;

return [
    'Job' => function (int $n): int {
        $job = new Job(fn (): bool => true, timeout: 60);
        for ($ended = $i = 0; $i < $n; $i++) {
            $ended += (int) ($job->run()->status === JobStatus::Completed);
        }
        return $ended;
    },
    'pcntl_fork, exit, wait' => function (int $n): int {
        for ($ended = $i = 0; $i < $n; $i++) {
            pcntl_fork() || exit;
            $ended += (int) (pcntl_wait($status) > 0);
        }
        return $ended;
    },
];
