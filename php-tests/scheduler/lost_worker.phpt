--TEST--
A run dies with its worker, and another worker retries it within the lease
--FILE--
<?php

use mexti\JobResult;
use mexti\Run;
use mexti\Scheduler;

require __DIR__ . '/../support/scheduler.php';

on_each_store(function ($store) {
    $scheduler = new Scheduler($store, lease: 1);
    $worker = worker($store, '$scheduler->task("a", fn (Run $run) => note(getmypid(), $run->token) . sleep(60))', 1);
    $scheduler->at('a', 1, 1000, 'load');
    [[$pid, $token]] = eventually('notes');
    pause(1.3);
    same([true, [0, 1, 0]], [is_running($pid), counts($scheduler, 'a')]);

    $worker->kill();
    eventually(fn () => !is_running($pid));
    $seen = [];
    $scheduler->task('a', fn () => null, [0])->onFinish(function (Run $run, JobResult $result) use (&$seen, $scheduler, $token) {
        $seen[] = [$run->attempt, $run->payload, $run->due->getTimestamp(), $run->token <=> $token, $result->reason];
        $run->attempt === 2 && $scheduler->stop();
    });
    between(0, 5, timed($scheduler->run(...)));
    same([[1, 'load', 1000, 0, 'The worker was lost'], [2, 'load', 1000, 1, null]], $seen);
    same(['Completed', 'Failed'], array_column($scheduler->history(), 'status'));
});

echo 'ok';
?>
--EXPECT--
ok
