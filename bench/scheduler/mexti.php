<?php

/** The scheduler's workloads. Each takes a store and a number of entries, and gives its figures. */

declare(strict_types=1);

use mexti\Bench\Measure;
use mexti\Run;
use mexti\Scheduler;

const YEAR = 365 * 86400;

$perSecond = function (int $n, Closure $work): float {
    $began = hrtime(true);
    $work();
    return $n / (hrtime(true) - $began) * 1e9;
};

$set = function (string $store, array $times) use ($perSecond): array {
    // The first write makes the tables.
    ($scheduler = new Scheduler($store))->at('end', 'first', 0);
    $scheduler->cancel('end', 'first');
    return ['rate' => $perSecond(count($times), function () use ($scheduler, $times): void {
        foreach ($times as $id => $time) {
            $scheduler->at('end', $id, $time, ['order' => $id]);
        }
    })];
};

$entries = function (iterable $ids, int $from, int $to): Generator {
    foreach ($ids as $id) {
        yield $id => [time() + mt_rand($from, $to), ['order' => $id]];
    }
};

$someIds = function (int $n, int $among): array {
    for ($ids = []; count($ids) < $n;) {
        $ids[mt_rand(1, $among)] = true;
    }
    return array_keys($ids);
};

return [
    // As a web request does: one call for each. They are due, for the worker that comes next.
    'set' => fn (string $store, int $n): array => $set($store, array_fill(1, $n, time() - 1)),

    'fire' => function (string $store, int $n) use ($perSecond): array {
        [$scheduler, $checksum] = [new Scheduler($store), 0];
        $scheduler->task('end', function (Run $run) use ($scheduler, &$checksum, &$n): void {
            $checksum += $run->payload['order'];
            --$n || $scheduler->stop();
        }, fork: false);
        return ['rate' => $perSecond($n, $scheduler->run(...)), 'checksum' => $checksum, 'bytes' => Measure::peak()];
    },

    'fork' => function (string $store, int $n) use ($perSecond, $entries): array {
        $scheduler = (new Scheduler($store))->task('end', fn (): bool => true);
        $scheduler->atMany('end', $entries(range(1, $n), -100, -1));
        $scheduler->onFinish(function () use ($scheduler, &$n): void {
            --$n || $scheduler->stop();
        });
        return ['rate' => $perSecond($n, $scheduler->run(...))];
    },

    // Another process sets each entry 5 ms ahead, so the worker has to be woken for it.
    'late' => function (string $store, int $n): array {
        [$scheduler, $lateness] = [new Scheduler($store), []];
        if (pcntl_fork() === 0) {
            for (usleep(100_000); $n > 0; usleep(15_000)) {
                $scheduler->at('end', $n--, microtime(true) + 0.005, ['order' => $n]);
            }
            exit;
        }
        $scheduler->task('end', function (Run $run) use ($scheduler, &$lateness, $n): void {
            $lateness[] = microtime(true) - (float) $run->due->format('U.u');
            count($lateness) < $n || $scheduler->stop();
        }, fork: false)->run();
        return ['seconds' => Measure::median($lateness), 'early' => (int) (min($lateness) < 0)];
    },

    // The next three give a store n entries over the coming year, set some anew, and make some due.
    'fill' => function (string $store, int $n): array {
        $inOrder = function (int $from) use ($n): Generator {
            for ($id = 1; $id <= $n; $id++) {
                yield $id => [$from + $id / $n * YEAR, ['order' => $id]];
            }
        };
        (new Scheduler($store))->atMany('end', $inOrder(time() + 3600));
        return [];
    },

    'set among' => function (string $store, int $n, int $among) use ($set, $someIds): array {
        $time = fn (): int => time() + mt_rand(3600, YEAR);
        return $set($store, array_map($time, array_flip($someIds($n, $among))));
    },

    'make due' => function (string $store, int $n, int $among) use ($entries, $someIds): array {
        (new Scheduler($store))->atMany('end', $entries($someIds($n, $among), -3600, -1));
        return [];
    },
];
