--TEST--
A worker that starts with no task and no store hears at once of entries for a task that it gets later
--FILE--
<?php

use mexti\Scheduler;

require __DIR__ . '/../support/scheduler.php';

on_each_store(function ($store) {
    $worker = worker($store, 'Timer::after(100, fn () => $scheduler->task("a", fn () => note(1)))', 300);
    $scheduler = new Scheduler($store);
    eventually(fn () => $scheduler->status());
    pause(0.2);
    $scheduler->at('a', 1, 0);
    eventually('notes');
    $worker->signal(SIGTERM);
    same("returned\n[0]", $worker->result());
});

echo 'ok';
?>
--EXPECT--
ok
