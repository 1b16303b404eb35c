--TEST--
Runs that lack descriptors wait, spend no attempt, and are logged once
--FILE--
<?php

use mexti\Scheduler;

require __DIR__ . '/../support/scheduler.php';

on_each_store(function ($store) {
    $scheduler = new Scheduler($store);
    $scheduler->atMany('many', array_fill(1, 60, 0));
    array_map(fn ($task) => $scheduler->at("one $task", 1, 0), range(1, 20));
    $worker = process($store, <<<'PHP'
        posix_setrlimit(POSIX_RLIMIT_NOFILE, 128, 128);
        $others = array_map(fn () => fopen('/dev/null', 'r'), range(1, 65));
        $handler = fn () => note(1) . eventually(fn () => file_exists(getenv('NOTES') . '.go'), 60);
        array_map(fn ($task) => $scheduler->task("one $task", $handler, []), range(1, 20));
        $scheduler->task('many', $handler, [], concurrency: 60)->run();
        PHP);
    // The runs last until the worker has run short, and then until its threads have had to connect.
    like('mexti: the task * has to wait. *. Runs begin as soon as they can', $worker->line());
    pause(0.7);
    touch(scratch('notes.go'));
    $totals = fn ($status) => array_sum(array_column(array_column($scheduler->status(), 'totals'), $status));
    eventually(fn () => count(notes()) >= 80 && $totals('Completed') === 80, 60);
    same([0, 80], [$totals('Failed'), count(notes())]);
    same('', trim(file_get_contents("/proc/$worker->pid/task/$worker->pid/children")));
    $worker->signal(SIGTERM);
    same('[0]', $worker->result());
    unlink(scratch('notes.go'));
});

echo 'ok';
?>
--EXPECT--
ok
