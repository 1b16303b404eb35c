--TEST--
A batch gives way, between two handlers, to the tasks that have a run to start
--FILE--
<?php

use mexti\Scheduler;

require __DIR__ . '/../support/scheduler.php';

on_each_store(function ($store) {
    $scheduler = new Scheduler($store);
    $scheduler->task('busy', function () use ($scheduler) {
        note('busy', 1 - counts($scheduler, 'forked')[0]);
        pause(0.002);
    }, fork: false);
    $scheduler->task('quiet', fn () => note('quiet'), fork: false)->task('forked', fn () => null);
    array_map($scheduler->atMany(...), ['busy', 'quiet', 'forked'], [range(1, 5), [9], [9]]);
    $scheduler->start();
    work_until(fn () => total($scheduler, 'busy') === 5);
    finish($scheduler);
    same([['busy', 0], 'quiet', ['busy', 1], ['busy', 1], ['busy', 1], ['busy', 1]], notes());
});

echo 'ok';
?>
--EXPECT--
ok
