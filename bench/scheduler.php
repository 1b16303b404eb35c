<?php

/**
 * Runs the scheduler's benchmarks: scheduler.php [GROUP...], with the extension's path in LIBRARY. Each group rewrites
 * its tables in docs/performance.md. Those that end in "-10m" have ten million entries waiting. They run only when they
 * are named, and are only printed.
 */

declare(strict_types=1);

use mexti\Bench\DashboardContest;
use mexti\Bench\Page;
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

$write = fn (string $name, string $header, iterable $rows) => Page::replace($name, Page::print($header, $rows));
$onStore = fn (string $name, SchedulerContest|SqlContest $contest) => $write($name, $contest::HEADER, $contest->rows());
$amongTenMillion = fn (SchedulerContest|SqlContest $contest): string =>
    Page::print($contest::HEADER, $contest->backlog(10_000_000));

$usual = [
    'scheduler-sqlite' => fn () => $onStore('scheduler-sqlite', new SchedulerContest(null)),
    'scheduler-redis' => fn () => $onStore('scheduler-redis', new SchedulerContest(new RedisServer())),
    'scheduler-pgsql' => fn () => $onStore('scheduler-pgsql', new SqlContest('pgsql')),
    'scheduler-mysql' => fn () => $onStore('scheduler-mysql', new SqlContest('mysql')),
    'scheduler-worker' => function () use ($write): void {
        $contest = new WorkerContest(new RedisServer());
        $write('scheduler-worker: modes', WorkerContest::HEADER, $contest->modes());
        $write('scheduler-worker: tasks', WorkerContest::HEADER, $contest->manyTasks());
    },
    'scheduler-queue' => fn () => $write('scheduler-queue', QueueContest::HEADER, (new QueueContest())->rows()),
    'scheduler-dashboard' => fn () =>
        $write('scheduler-dashboard', DashboardContest::HEADER, (new DashboardContest())->rows()),
];
$groups = $usual + [
    'scheduler' => fn (): array => [$usual['scheduler-sqlite'](), $usual['scheduler-redis']()],
    'scheduler-10m' => fn (): array =>
        array_map($amongTenMillion, [new SchedulerContest(null), new SchedulerContest(new RedisServer())]),
    'scheduler-pgsql-10m' => fn (): string => $amongTenMillion(new SqlContest('pgsql')),
    'scheduler-mysql-10m' => fn (): string => $amongTenMillion(new SqlContest('mysql')),
];

$names = array_slice($argv, 1) ?: array_keys($usual);
if ($unknown = array_diff($names, array_keys($groups))) {
    fwrite(STDERR, current($unknown) . ' is none of ' . implode(', ', array_keys($groups)) . "\n");
    exit(1);
}
foreach ($names as $name) {
    echo "\n$name\n";
    $groups[$name]();
}
