<?php

/**
 * Runs the scheduler's benchmarks, with the extension's path in LIBRARY. With no argument it also rewrites their tables
 * in docs/. Arguments name groups, which are only printed. Those that end in "-10m" have ten million entries waiting,
 * and run only when they are named.
 */

declare(strict_types=1);

use mexti\Bench\DashboardContest;
use mexti\Bench\QueueContest;
use mexti\Bench\SchedulerContest;
use mexti\Bench\SqlContest;
use mexti\Bench\WorkerContest;

require __DIR__ . '/autoload.php';
require __DIR__ . '/../php-tests/support/bootstrap.php';
require __DIR__ . '/../php-tests/support/Database.php';
require __DIR__ . '/../php-tests/support/Fpm.php';
require __DIR__ . '/../php-tests/support/RedisServer.php';
require __DIR__ . '/../php-tests/frameworks/Application.php';

// For php-fpm, and the worker beside it.
file_put_contents(scratch('php.ini'), 'extension=' . getenv('LIBRARY'));
putenv('PHPRC=' . scratch(''));
putenv('PHP_INI_SCAN_DIR=' . scratch('none'));

$onRedisAndSqlite = function (): Generator {
    [$redis, $sqlite, $fpm] = [new SchedulerContest(new RedisServer()), new SchedulerContest(null), new Fpm()];
    foreach ([[$redis, 1.15, 25, 2], [$sqlite, 1.5, 10, 5]] as [$contest, $setTarget, $fireTarget, $lateTarget]) {
        yield $contest->againstLaravel($setTarget, $fireTarget);
        yield $contest->lateness($lateTarget) . $contest->forking() . $contest->request($fpm);
        yield $contest->backlog(1_000_000);
    }
};

$amongTenMillion = function (): Generator {
    yield (new SchedulerContest(new RedisServer()))->backlog(10_000_000);
    yield (new SchedulerContest(null))->backlog(10_000_000);
};

$groups = [
    'scheduler' => [SchedulerContest::HEADER, $onRedisAndSqlite],
    'scheduler-10m' => [SchedulerContest::HEADER, $amongTenMillion],
    'scheduler-worker' => [WorkerContest::HEADER, fn (): Generator => (new WorkerContest(new RedisServer()))->rows()],
    'scheduler-dashboard' => [DashboardContest::HEADER, fn (): Generator => (new DashboardContest())->rows()],
    'scheduler-queue' => [QueueContest::HEADER, fn (): Generator => (new QueueContest())->rows()],
];
foreach (Database::KINDS as $kind) {
    $contest = fn (): SqlContest => new SqlContest($kind);
    $groups["scheduler-$kind"] = [SqlContest::HEADER, fn (): Generator => $contest()->rows()];
    $groups["scheduler-$kind-10m"] = [SqlContest::HEADER, fn (): Generator => $contest()->backlog(10_000_000)];
}

[$tables, $usual] = [[], preg_grep('/-10m$/', array_keys($groups), PREG_GREP_INVERT)];
foreach ($argc > 1 ? preg_grep('/^scheduler/', array_slice($argv, 1)) : $usual as $name) {
    [$header, $rows] = $groups[$name] ?? fail("$name is none of " . implode(', ', array_keys($groups)));
    if (!isset($tables[$header])) {
        echo "\n", $tables[$header] = $header;
    }
    foreach ($rows() as $some) {
        echo $some;
        $tables[$header] .= $some;
    }
}

foreach ($argc === 1 ? $tables : [] as $header => $table) {
    $text = file_get_contents($page = __DIR__ . '/../docs/performance.md');
    $oldTable = '/^' . preg_quote($header, '/') . '.*?^\n/ms';
    file_put_contents($page, preg_replace_callback($oldTable, fn (): string => "$table\n", $text, 1));
}
