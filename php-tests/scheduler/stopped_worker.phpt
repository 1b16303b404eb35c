--TEST--
The run of a worker that is stopped is gone before its lease lapses, and its late report changes nothing
--FILE--
<?php

use mexti\Scheduler;

require __DIR__ . '/../support/scheduler.php';

on_each_store(function ($store) {
    $scheduler = new Scheduler($store, lease: 1.5);
    $worker = worker($store, '$scheduler->task("a", fn () => note(getmypid()) . sleep(60))->onFinish(fn () => print "ended\n")', 1.5);
    $scheduler->at('a', 1, 0);
    [$pid] = eventually('notes');
    pause(0.1);
    $worker->signal(SIGSTOP);
    $scheduler->task('a', fn () => note(is_running($pid)), [0])->onFinish(fn () => null)->start();
    work_until(fn () => total($scheduler, 'a') === 1);
    finish($scheduler);
    $worker->signal(SIGCONT);
    same(['ended', [$pid, false]], [$worker->line(), notes()]);
    same([[0, 0, 0], 2], [counts($scheduler, 'a'), count($scheduler->history())]);
});

echo 'ok';
?>
--EXPECT--
ok
