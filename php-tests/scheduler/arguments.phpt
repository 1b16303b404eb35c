--TEST--
Bad input is refused at once, with its cause, and without touching the store
--FILE--
<?php

use mexti\CatchUp;
use mexti\Command;
use mexti\JobStatus;
use mexti\Scheduler;

require __DIR__ . '/../support/scheduler.php';

$new = fn (...$arguments) => fn () => new Scheduler(...$arguments);
foreach (['', 'mongodb://root:secret@db/shop', '/tmp/tasks.db', 'sqlite:', 'sqlite3:a.db'] as $store) {
    $error = throws(ValueError::class, '*#1 ($store) must be "sqlite:" and a path, "sqlite::memory:", or the URL of Redis, PostgreSQL or MySQL', $new($store));
    same(false, str_contains(print_r($error->getTrace()[0], true), 'secret'));
}
throws(ValueError::class, '*#1 ($store) must be a redis://*', $new('redis://127.0.0.1:port'));
throws(ValueError::class, '*null bytes', $new("sqlite:a\0b"));
throws(ValueError::class, '*#2 ($namespace) must have 1 to 255 bytes', $new('sqlite::memory:', ''));
array_map(fn ($lease) => throws(ValueError::class, '*#3 ($lease) must be *', $new('sqlite::memory:', lease: $lease)), [0, 0.09, -1, NAN]);

$scheduler = new Scheduler('sqlite:' . scratch('never.db'));
throws(Error::class, '*constructed already', fn () => $scheduler->__construct('sqlite::memory:'));
throws(Error::class, '*uncloneable*', fn () => clone $scheduler);
throws(Exception::class, '*not allowed', fn () => serialize($scheduler));

$cycle = [];
$cycle[] = &$cycle;
for ($bomb = [1], $level = 0; $level < 60; $level++) {
    $bomb = [$bomb, $bomb];
}
[$long, $command] = [str_repeat('x', 256), new Command('true')];
$scheduler->task('once', 'time')->cron('daily', '@daily', 'time');
foreach (
    [
        [ValueError::class, '#1 ($task) must have 1 to 255 bytes', 'at', ['', 1, 1]],
        [ValueError::class, '#1 ($task) must have 1 to 255 bytes', 'pause', [$long]],
        [ValueError::class, '#2 ($id) must have at most 255 bytes', 'cancel', ['a', $long]],
        [TypeError::class, '#2 ($id) must be of type string|int, array given', 'dueAt', ['a', []]],
        [TypeError::class, '#3 ($time) must be of type DateTimeInterface|int|float, string given', 'move', ['a', 1, 'noon']],
        [TypeError::class, '#3 ($time) must be of type DateTimeInterface|int|float, null given', 'at', ['a', 1, null]],
        [TypeError::class, '#3 ($time) must be of type DateTimeInterface|int|float, * given', 'move', ['a', 1, false]],
        [ValueError::class, '#3 ($time) must be at most 100 years from now', 'at', ['a', 1, time() * 1000]],
        [TypeError::class, '#4 ($payload) must hold only null, scalars and arrays, DateTime given', 'at', ['a', 1, 1, [[new DateTime()]]]],
        [TypeError::class, '#4 ($payload) must hold only null, scalars and arrays, resource* given', 'at', ['a', 1, 1, STDIN]],
        [ValueError::class, '#4 ($payload) must not take more than 1 MiB', 'at', ['a', 1, 1, str_repeat('x', (1 << 20) + 1)]],
        [ValueError::class, '#4 ($payload) must not take more than 1 MiB', 'at', ['a', 1, 1, $bomb]],
        [ValueError::class, '#4 ($payload) must not hold itself*', 'at', ['a', 1, 1, $cycle]],
        [ValueError::class, '#1 ($task) must not be a cron task, as "daily" is', 'at', ['daily', 1, 1]],
        [ValueError::class, '#2 ($limit) must be 0 or more', 'history', [null, -1]],
        [ValueError::class, '#1 ($name) must be a new name, but "once" is defined already', 'cron', ['once', '@daily', 'time']],
        [ValueError::class, '#1 ($name) must be a new name, but "daily" is defined already', 'task', ['daily', 'time']],
        [TypeError::class, '#2 ($handler) must be a valid callback*', 'task', ['a', 'no such function']],
        [ValueError::class, '#3 ($retryDelays) must hold delays between 0 and 100 years*', 'task', ['a', 'time', [1, -1]]],
        [TypeError::class, '#3 ($retryDelays) must hold only integers and floats, string given', 'task', ['a', 'time', ['1m']]],
        [ValueError::class, '#4 ($timeout) must be greater than 0', 'task', ['a', 'time', 'timeout' => 0]],
        [ValueError::class, '#5 ($concurrency) must be greater than 0', 'task', ['a', 'time', 'concurrency' => 0]],
        [ValueError::class, '#6 ($fork) must be true for a Command', 'task', ['a', $command, 'fork' => false]],
        [ValueError::class, '#6 ($fork) must be true for a task with a timeout', 'task', ['a', 'time', 'timeout' => 1, 'fork' => false]],
        [ValueError::class, '#6 ($fork) must be true for a concurrency above 1', 'task', ['a', 'time', 'concurrency' => 2, 'fork' => false]],
        [ValueError::class, '#2 ($expression) *', 'cron', ['a', '61 * * * *', 'time']],
        [ValueError::class, '#4 ($timezone) must be a known time zone*', 'cron', ['a', '@daily', 'time', 'Mars']],
        [TypeError::class, '#7 ($catchUp) must be of type mexti\CatchUp, mexti\JobStatus given', 'cron', ['a', '@daily', 'time', 'catchUp' => JobStatus::Skipped]],
    ] as [$class, $message, $method, $arguments]
) {
    throws($class, "mexti\\Scheduler::$method(): Argument $message", fn () => $scheduler->$method(...$arguments));
}
same(false, file_exists(scratch('never.db')));
like('*[namespace*] => default*[lease*] => 30*[0] => once*[1] => daily*', print_r($scheduler, true));
unset($arguments);
collect_globals();

echo 'ok';
?>
--EXPECT--
ok
