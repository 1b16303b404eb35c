--TEST--
Tasks take turns, and concurrency limits the runs of one worker
--FILE--
<?php

use mexti\Run;
use mexti\Scheduler;

require __DIR__ . '/../support/scheduler.php';

on_each_store(function ($store) {
    $scheduler = new Scheduler($store);
    $order = [];
    foreach (['busy' => 1000, 'quiet' => 1] as $task => $count) {
        $scheduler->atMany($task, array_fill(0, $count, $task === 'busy' ? 1 : 2));
        $scheduler->task($task, function (Run $run) use (&$order) {
            $order[] = $run->task;
        }, fork: false);
    }
    $scheduler->task('three', function () {
        note(1);
        usleep(300_000);
        note(-1);
    }, concurrency: 3)->atMany('three', range(1, 7));
    $scheduler->start();
    work_until(fn () => total($scheduler, 'three') === 7 && total($scheduler, 'busy') === 1000);
    between(1, 100, array_search('quiet', $order));
    same(3, max(array_map(fn ($count) => array_sum(array_slice(notes(), 0, $count)), range(1, 14))));
    finish($scheduler);
});

echo 'ok';
?>
--EXPECT--
ok
