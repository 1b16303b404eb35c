<?php

/** Runs an empty task in a child of a process that holds n closures. Time is for one run. */

declare(strict_types=1);

use mexti\Bench\Measure;
use mexti\Job;
use mexti\JobStatus;

$amongClosures = fn (Closure $run): Closure => function (int $n) use ($run): array {
    for ($closures = [], $i = 0; $i < $n; $i++) {
        $closures[] = fn (): int => $i;
    }
    for ($began = Measure::cpu(), $ended = $i = 0; $i < 10; $i++) {
        $ended += (int) $run();
    }
    return ['checksum' => $ended, 'seconds' => (Measure::cpu() - $began) / 10];
};

return array_map($amongClosures, [
    'Job' => fn (): bool => (new Job(fn (): bool => true))->run()->status === JobStatus::Completed,
    'bare fork' => function (): bool {
        // With exit, PHP's shutdown would free all the closures.
        pcntl_fork() || pcntl_exec('/bin/true');
        return pcntl_wait($status) > 0;
    },
]);
