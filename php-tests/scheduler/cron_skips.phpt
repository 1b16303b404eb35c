--TEST--
An occurrence that comes during a run is recorded as skipped when it comes
--FILE--
<?php

use mexti\JobResult;
use mexti\JobStatus;
use mexti\Run;
use mexti\Scheduler;
use mexti\SkipReason;

require __DIR__ . '/../support/scheduler.php';

on_each_store(function ($store) {
    $scheduler = new Scheduler($store);
    $seen = [];
    $scheduler->cron('slow', '* * * * * *', fn () => eventually(fn () => file_exists(scratch('go'))));
    $scheduler->onFinish(function (Run $run, JobResult $result) use (&$seen) {
        $seen[$run->due->getTimestamp()] = $result->skipReason ?? $result->status;
    })->start();
    work_until(fn () => total($scheduler, 'slow', 'Skipped') >= 2);
    ['running' => $running, 'next' => $next] = $scheduler->status()['slow'];
    same([1, (float) max(array_keys($seen)) + 1], [$running, $next]);
    touch(scratch('go'));
    finish($scheduler);
    unlink(scratch('go'));

    ksort($seen);
    same(range(array_key_first($seen), array_key_last($seen)), array_keys($seen));
    same([JobStatus::Completed, ...array_fill(0, count($seen) - 1, SkipReason::StillRunning)], array_values($seen));
    same(['Completed', 'Skipped', 'Skipped'], array_column($scheduler->history('slow', 3), 'status'));
});

echo 'ok';
?>
--EXPECT--
ok
