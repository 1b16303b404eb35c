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
$atBothSizes = fn (string $workload, array $names, float $small, float $large): array => [
    new Contest($workload, 100_000, $names, $small, runs: 21),
    new Contest($workload, 1_000_000, $names, $large, runs: 5),
];
$charted = [
    ...$atBothSizes('sort', ['compare()', 'SplMinHeap'], 2, 2),
    ...$atBothSizes('sort', ['compare(), called', 'SplMinHeap'], 2, 2),
    ...$atBothSizes('sort', $keyed, 1.5, 1.5),
    ...$atBothSizes('churn', $keyed, 4, 2.5),
    ...$atBothSizes('logins', ['KeyNode subclass', 'SplPriorityQueue', 'SplPriorityQueue, pushed again'], 1, 1),
    new Contest('dijkstra', 1_000_000, ['KeyNode', 'SplPriorityQueue']),
    ...$atBothSizes('fire', $timers, 3, 3),
    ...$atBothSizes('rearm', [...$timers, 'no timer at all'], 3, 3),
];
$contests = [
    ...$charted,
    new Contest('late', 1000, ['Timer', 'plain PHP'], 1),
    new Contest('small', 500_000, ['compare()', 'SplMinHeap'], 1, runs: 21),
    new Contest('small', 500_000, ['compare(), called', 'SplMinHeap'], 1, runs: 21),
    new Contest('small', 500_000, ['KeyNode', 'SplPriorityQueue'], 1, runs: 21),
    new Contest('sort', 10_000_000, ['KeyNode', 'SplPriorityQueue']),
    new Contest('lock', 50_000, ['Lock::file()', 'fopen, flock, fclose'], 1 / 3, runs: 21),
    new Contest('job', 500, ['Job', 'pcntl_fork, exit, wait'], 1 / 1.5),
    new Contest('start', 5, ['with mexti', 'without'], runs: 101),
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
