<?php

/** What a worker's tasks cost each other, and what its modes cost. */

declare(strict_types=1);

use mexti\Bench\Measure;
use mexti\Job;
use mexti\JobStatus;
use mexti\Scheduler;
use mexti\Timer;

$withIdleTasks = function (string $store, int $count): Scheduler {
    $scheduler = new Scheduler($store);
    for ($i = 0; $i < $count; $i++) {
        $scheduler->task("idle-$i", fn (): bool => true, fork: false);
    }
    return $scheduler;
};

$completed = fn (Scheduler $scheduler): int => $scheduler->status('end')['end']['totals']['Completed'] ?? 0;

/** The rate of the task "end", by the store's count. */
$fire = function (Scheduler $scheduler, int $n) use ($completed): array {
    $scheduler->atMany('end', array_fill(1, $n - 1, [0, ['order' => 1]]));
    $scheduler->at('end', $n, 1, ['order' => 1]);
    // status() counts what is waiting, which would slow the worker. So it is asked only once the last entry has gone.
    Timer::tick(20, fn (): bool => $scheduler->dueAt('end', $n) || $completed($scheduler) < $n || $scheduler->stop());
    $began = hrtime(true);
    $scheduler->run();
    return ['rate' => $n / (hrtime(true) - $began) * 1e9];
};

return [
    // Each run sets the next, so the worker has to look for work each time.
    'chain' => function (string $store, int $idle) use ($withIdleTasks): array {
        [$scheduler, $runs, $began] = [$withIdleTasks($store, $idle), 0, 0];
        $scheduler->task('chain', function () use ($scheduler, &$runs, &$began): void {
            $began = $began ?: hrtime(true);
            hrtime(true) - $began < 1e9 ? $scheduler->at('chain', ++$runs, 0) : $scheduler->stop();
        }, fork: false)->at('chain', 0, 0);
        $scheduler->run();
        return ['rate' => $runs];
    },

    // For a third of a lease, in which it reports to the store once.
    'idle' => function (string $store, int $tasks) use ($withIdleTasks): array {
        [$scheduler, $cpu] = [$withIdleTasks($store, $tasks), []];
        foreach ([2000, 12_000] as $ms) {
            Timer::after($ms, function () use ($scheduler, &$cpu): void {
                array_push($cpu, Measure::cpu()) < 2 || $scheduler->stop();
            });
        }
        $scheduler->run();
        return ['share' => ($cpu[1] - $cpu[0]) / 10];
    },

    // Until the last of its tasks has run an entry.
    'start' => function (string $store, int $tasks) use ($withIdleTasks): array {
        (new Scheduler($store))->at('end', 1, 0);
        [$began, $seconds] = [hrtime(true), 0.0];
        $scheduler = $withIdleTasks($store, $tasks - 1);
        $scheduler->task('end', function () use ($scheduler, $began, &$seconds): void {
            $seconds = (hrtime(true) - $began) / 1e9;
            $scheduler->stop();
        }, fork: false)->run();
        return ['seconds' => $seconds];
    },

    'forked beside' => function (string $store, int $busy) use ($completed): array {
        $scheduler = new Scheduler($store);
        $scheduler->atMany('end', array_fill(1, 5000, 0));
        $scheduler->atMany('busy', array_fill(1, $busy, 0));
        Timer::after(1500, $scheduler->stop(...));
        $began = hrtime(true);
        $scheduler->task('end', fn (): bool => true)->task('busy', fn () => usleep(1000), fork: false)->run();
        return ['rate' => $completed($scheduler) / (hrtime(true) - $began) * 1e9];
    },

    'job' => function (string $store, int $n): array {
        [$job, $began] = [new Job(fn (): bool => true), hrtime(true)];
        for ($ended = $i = 0; $i < $n; $i++) {
            $ended += (int) ($job->run()->status === JobStatus::Completed);
        }
        return ['rate' => $ended / (hrtime(true) - $began) * 1e9];
    },

    'in the worker' => fn (string $store, int $n): array =>
        $fire((new Scheduler($store))->task('end', fn (): bool => true, fork: false), $n),

    'reused' => fn (string $store, int $n): array =>
        $fire((new Scheduler($store))->task('end', fn (): bool => true, reuse: 1000), $n),

    'reused, sleeping' => fn (string $store, int $n): array =>
        $fire((new Scheduler($store))->task('end', fn () => usleep(10_000), concurrency: 16, reuse: 1000), $n),
];
