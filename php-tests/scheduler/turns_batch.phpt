--TEST--
A batch gives way between two handlers to a task that has a run to start or settle
--FILE--
<?php

use mexti\Run;
use mexti\Scheduler;

require __DIR__ . '/../support/scheduler.php';

on_each_store(function ($store) {
    $scheduler = new Scheduler($store);
    $order = [];
    $scheduler->task('busy', function () use (&$order, $scheduler) {
        $order[] = 'busy';
        count($order) === 1 && $scheduler->at('quiet', 1, 0);
        usleep(2000);
    }, fork: false)->task('quiet', function () use (&$order) {
        $order[] = 'quiet';
    }, fork: false)->task('forked', fn () => null)->onFinish(function (Run $run) use (&$order) {
        $run->task === 'forked' && $order[] = 'forked';
    });
    $scheduler->atMany('busy', array_fill(1, 400, 0));
    $scheduler->atMany('forked', array_fill(1, 20, 0));
    $scheduler->start();
    work_until(fn () => total($scheduler, 'busy') === 400 && total($scheduler, 'forked') === 20);
    finish($scheduler);

    // Between whole batches, the busy task would have been done after some 9 forked runs.
    $before = fn ($place) => count(array_keys(array_slice($order, 0, $place), 'busy'));
    between(1, 25, $before(array_search('quiet', $order)));
    between(1, 399, $before(array_keys($order, 'forked')[14]));
});

echo 'ok';
?>
--EXPECT--
ok
