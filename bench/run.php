<?php

/**
 * Runs the benchmarks of the heaps, timers, locks and jobs: run.php [NAME...], with the extension's path in LIBRARY.
 * A group's name rewrites its table in docs/performance.md, and a workload's name only prints its rows. With no name it
 * runs every group, and also draws the chart.
 */

declare(strict_types=1);

use mexti\Bench\Chart;
use mexti\Bench\Contest;
use mexti\Bench\Page;
use mexti\Bench\Table;

require __DIR__ . '/autoload.php';

$keyed = ['KeyNode', 'SplPriorityQueue', 'Ds', 'no heap at all'];
$timers = ['Timer', 'plain PHP', 'Swoole\Timer', 'EvTimer'];
$ids = ['PriorityMap', 'SplPriorityQueue'];
$sessions = ['PriorityMap', 'SplPriorityQueue, pushed again', 'ordered array', 'no queue at all'];

// The chart shows these.
$charted = [];
$atBothSizes = function (string $workload, array $names, int $rivals = 1) use (&$charted): array {
    return [
        $charted[] = new Contest($workload, 100_000, $names, runs: 9, rivals: $rivals),
        $charted[] = new Contest($workload, 1_000_000, $names, rivals: $rivals),
    ];
};

$groups = [
    'priority-map' => [
        ...$atBothSizes('sessions', $sessions, rivals: 2),
        ...$atBothSizes('churn-ids', $ids),
        ...$atBothSizes('dijkstra', [...$ids, 'KeyNode']),
        ...$atBothSizes('sort-ids', $ids),
        ...$atBothSizes('sort-ids', ['PriorityMap, extractUntil()', 'SplPriorityQueue']),
        new Contest('sort-ids', 100_000, ['PriorityMap, scattered ids', 'SplPriorityQueue'], runs: 9),
        new Contest('sort-ids', 1_000_000, ['PriorityMap, scattered ids', 'SplPriorityQueue']),
        new Contest('sort-ids', 100_000, ['PriorityMap, shuffled ids', 'SplPriorityQueue'], runs: 9),
        new Contest('sort-ids', 1_000_000, ['PriorityMap, shuffled ids', 'SplPriorityQueue']),
        new Contest('top-k', 100_000, $ids, runs: 21),
        new Contest('top-k', 1_000_000, $ids, runs: 21),
        new Contest('slowest-call', 1_000_000, ['PriorityMap']),
    ],
    'min-heap' => [
        ...$atBothSizes('sort', ['compare()', 'SplMinHeap']),
        ...$atBothSizes('sort', ['compare(), called', 'SplMinHeap']),
        ...$atBothSizes('sort', $keyed),
        ...$atBothSizes('churn', ['KeyNode', 'SplPriorityQueue', 'no heap at all']),
        new Contest('small', 500_000, ['compare()', 'SplMinHeap'], runs: 7),
        new Contest('small', 500_000, ['compare(), called', 'SplMinHeap'], runs: 7),
        new Contest('small', 500_000, ['KeyNode', 'SplPriorityQueue'], runs: 7),
    ],
    'timer' => [
        ...$atBothSizes('fire', $timers),
        ...$atBothSizes('rearm', [...$timers, 'no timer at all']),
        new Contest('slowest-call', 1_000_000, ['Timer']),
        new Contest('late', 1000, ['Timer', 'plain PHP']),
    ],
    'locks-and-jobs' => [
        new Contest('lock', 50_000, ['Lock::file()', 'fopen, flock, fclose'], runs: 7),
        new Contest('job', 500, ['Job', 'pcntl_fork, exit, wait']),
        new Contest('job-in-large', 1_000_000, ['Job', 'bare fork']),
        new Contest('start', 5, ['with mexti', 'without'], runs: 41),
    ],
];

$rows = function (array $contests): Generator {
    foreach ($contests as $contest) {
        $contest->run();
        yield from Table::rows($contest);
    }
};

$all = array_merge(...array_values($groups));
$known = [...array_keys($groups), ...array_unique(array_column($all, 'workload'))];
$names = array_slice($argv, 1) ?: array_keys($groups);
if ($unknown = array_diff($names, $known)) {
    fwrite(STDERR, current($unknown) . ' is none of ' . implode(', ', $known) . "\n");
    exit(1);
}

foreach ($names as $name) {
    $contests = $groups[$name] ?? array_filter($all, fn (Contest $contest): bool => $contest->workload === $name);
    $table = Page::print(Table::HEADER, $rows($contests));
    if (isset($groups[$name])) {
        Page::replace($name, $table);
    }
}
if (!array_diff(array_keys($groups), $names)) {
    file_put_contents(__DIR__ . '/../docs/performance.svg', Chart::svg($charted));
}
