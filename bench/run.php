<?php

/**
 * Runs the benchmarks: run.php [WORKLOAD...], with the extension's path in LIBRARY.
 * A full run also rewrites the table and the chart in docs/.
 */

declare(strict_types=1);

use mexti\Bench\Chart;
use mexti\Bench\Contest;
use mexti\Bench\Table;

require __DIR__ . '/autoload.php';

$keyed = ['KeyNode', 'SplPriorityQueue', 'Ds', 'no heap at all'];
$timers = ['Timer', 'plain PHP', 'Swoole\Timer', 'EvTimer'];
$ids = ['PriorityMap', 'SplPriorityQueue'];
$sessions = ['PriorityMap', 'SplPriorityQueue, pushed again', 'ordered array', 'no queue at all'];
$atBothSizes = fn (string $workload, array $names, float $small, float $large, int $rivals = 1): array => [
    new Contest($workload, 100_000, $names, $small, runs: 9, rivals: $rivals),
    new Contest($workload, 1_000_000, $names, $large, rivals: $rivals),
];
$charted = [
    ...$atBothSizes('sessions', $sessions, 1.25, 1.25, rivals: 2),
    ...$atBothSizes('churn-ids', $ids, 2, 2.5),
    ...$atBothSizes('dijkstra', [...$ids, 'KeyNode'], 1.25, 1.25),
    ...$atBothSizes('sort-ids', $ids, 1.1, 1.1),
    ...$atBothSizes('sort-ids', ['PriorityMap, extractUntil()', 'SplPriorityQueue'], 2, 2),
    ...$atBothSizes('sort', ['compare()', 'SplMinHeap'], 4, 4),
    ...$atBothSizes('sort', ['compare(), called', 'SplMinHeap'], 1.7, 2.7),
    ...$atBothSizes('sort', $keyed, 1.6, 2),
    ...$atBothSizes('churn', ['KeyNode', 'SplPriorityQueue', 'no heap at all'], 2.2, 2.6),
    ...$atBothSizes('fire', $timers, 2.6, 2.6),
    ...$atBothSizes('rearm', [...$timers, 'no timer at all'], 2.6, 2.6),
];
$contests = [
    ...$charted,
    new Contest('sort-ids', 1_000_000, ['PriorityMap, scattered ids', 'SplPriorityQueue']),
    new Contest('top-k', 100_000, $ids, 1, runs: 21),
    new Contest('top-k', 1_000_000, $ids, 1, runs: 21),
    new Contest('slowest-call', 1_000_000, ['PriorityMap'], allowance: 0.02),
    new Contest('late', 1000, ['Timer', 'plain PHP'], 1),
    new Contest('small', 500_000, ['compare()', 'SplMinHeap'], 0.9, runs: 7),
    new Contest('small', 500_000, ['compare(), called', 'SplMinHeap'], 0.9, runs: 7),
    new Contest('small', 500_000, ['KeyNode', 'SplPriorityQueue'], 0.9, runs: 7),
    new Contest('lock', 50_000, ['Lock::file()', 'fopen, flock, fclose'], 1 / 3, runs: 7),
    new Contest('job', 500, ['Job', 'pcntl_fork, exit, wait'], 1 / 1.5),
    new Contest('job-in-large', 1_000_000, ['Job', 'bare fork'], 1 / 3),
    new Contest('start', 5, ['with mexti', 'without'], runs: 41, allowance: 0.001),
];

$chosen = array_slice($argv, 1);
echo $table = Table::HEADER;
foreach ($contests as $contest) {
    if (!$chosen || in_array($contest->workload, $chosen, true)) {
        $contest->run();
        echo $rows = Table::rows($contest);
        $table .= $rows;
    }
}

if (!$chosen) {
    $page = __DIR__ . '/../docs/performance.md';
    $oldTable = '/^\| Workload \| n \|.*?\n\n/ms';
    file_put_contents($page, preg_replace_callback($oldTable, fn (): string => "$table\n", file_get_contents($page)));
    file_put_contents(__DIR__ . '/../docs/performance.svg', Chart::svg($charted));
}
