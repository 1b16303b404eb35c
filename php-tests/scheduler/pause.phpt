--TEST--
A paused task begins no run until it is resumed, which wakes its workers
--FILE--
<?php

require __DIR__ . '/../support/scheduler.php';

on_each_client(function ($scheduler, $store) {
    $scheduler->pause('a');
    $scheduler->resume('unknown');
    $worker = worker($store, '$scheduler->task("a", fn () => null)', 300);
    $scheduler->at('a', 1, 0);
    pause(0.3);
    same([['a'], true, [1, 0, 0]], [array_keys($scheduler->status()), $scheduler->status()['a']['paused'], counts($scheduler, 'a')]);
    $scheduler->resume('a');
    eventually(fn () => total($scheduler, 'a') === 1);
});

echo 'ok';
?>
--EXPECT--
ok
