--TEST--
A task is stuck while its worker takes none of its work, and no longer once it does
--FILE--
<?php

use mexti\Scheduler;

require __DIR__ . '/../support/scheduler.php';

on_each_store(function ($store) {
    $scheduler = new Scheduler($store);
    $worker = worker($store, '$scheduler->task("hog", fn () => fgets(STDIN), fork: false)->task("a", "is_object")', 0.6);
    $scheduler->atMany('hog', [0]);
    eventually(fn () => $scheduler->running());
    $scheduler->at('a', 1, 0);
    $stuck = fn () => array_map(fn ($task) => $task['stuck'], $scheduler->status());
    between(1.1, 20, timed(fn () => eventually(fn () => $stuck() === ['a' => true, 'hog' => false])));
    $worker->tell();
    eventually(fn () => total($scheduler, 'a') === 1);
    same(['a' => false, 'hog' => false], $stuck());
    $worker->kill();
});

echo 'ok';
?>
--EXPECT--
ok
