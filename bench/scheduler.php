<?php

/**
 * Runs the scheduler's benchmarks, with the extension's path in LIBRARY. With no argument it also rewrites their table
 * in docs/. The argument "scheduler" only prints it, and "scheduler-10m" measures with ten million entries waiting.
 */

declare(strict_types=1);

use mexti\Bench\SchedulerContest;

require __DIR__ . '/autoload.php';
require __DIR__ . '/../php-tests/support/bootstrap.php';
require __DIR__ . '/../php-tests/support/Fpm.php';
require __DIR__ . '/../php-tests/support/RedisServer.php';

// For php-fpm, and the worker beside it.
file_put_contents(scratch('php.ini'), 'extension=' . getenv('LIBRARY'));
putenv('PHPRC=' . scratch(''));
putenv('PHP_INI_SCAN_DIR=' . scratch('none'));

$rows = function (array $chosen): Generator {
    [$redis, $sqlite, $fpm] = [new SchedulerContest(new RedisServer()), new SchedulerContest(null), new Fpm()];
    foreach ([[$redis, 1.15, 25, 2], [$sqlite, 1.5, 10, 5]] as [$contest, $setTarget, $fireTarget, $lateTarget]) {
        if (in_array('scheduler', $chosen, true)) {
            yield $contest->againstLaravel($setTarget, $fireTarget);
            yield $contest->lateness($lateTarget) . $contest->forking() . $contest->request($fpm);
            yield $contest->backlog(1_000_000);
        }
        if (in_array('scheduler-10m', $chosen, true)) {
            yield $contest->backlog(10_000_000);
        }
    }
};

echo $table = SchedulerContest::HEADER;
foreach ($rows(array_slice($argv, 1) ?: ['scheduler']) as $some) {
    echo $some;
    $table .= $some;
}

if ($argc === 1) {
    $page = __DIR__ . '/../docs/performance.md';
    $oldTable = '/^\| Store \| Measure \|.*?\n\n/ms';
    file_put_contents($page, preg_replace_callback($oldTable, fn (): string => "$table\n", file_get_contents($page)));
}
