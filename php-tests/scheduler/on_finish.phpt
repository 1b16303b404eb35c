--TEST--
An exception from onFinish() goes where a timer's does, and loses no entry; without it, failures are logged
--FILE--
<?php

use mexti\Run;
use mexti\Scheduler;
use mexti\Timer;

require __DIR__ . '/../support/scheduler.php';

on_each_store(function ($store) {
    $scheduler = new Scheduler($store);
    $scheduler->task('a', fn (Run $run) => note($run->id), fork: false)->atMany('a', [1 => 1, 2, 3]);
    $scheduler->onFinish(fn (Run $run) => throw new DomainException("after $run->id"));
    throws(DomainException::class, 'after 1', $scheduler->run(...));
    $errors = [];
    Timer::onError(function (Throwable $error) use (&$errors) {
        $errors[] = $error->getMessage();
    });
    work_until(fn () => total($scheduler, 'a') === 3);
    same([[1, 2, 3], ['after 2', 'after 3']], [notes(), $errors]);
    Timer::onError(null);
    finish($scheduler);

    $worker = worker($store, '$scheduler->task("b", fn () => exit(2), [])');
    $scheduler->at('b', "7\n", 0);
    same('mexti: attempt 1 of the task b for "7\n" failed: The task exited with status 2', $worker->line());
});

echo 'ok';
?>
--EXPECT--
ok
