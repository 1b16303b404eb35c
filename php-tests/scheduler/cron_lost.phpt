--TEST--
An occurrence whose worker is lost is a failed attempt, and does not start again as a first one
--FILE--
<?php

use mexti\Run;
use mexti\Scheduler;

require __DIR__ . '/../support/scheduler.php';

on_each_store(function ($store) {
    $expression = date('s i G * * *', $due = time() + 2);
    $worker = worker($store, "\$scheduler->cron('job', '$expression', fn () => note('began') . sleep(60))", 0.5);
    eventually('notes');
    $worker->kill();
    $scheduler = new Scheduler($store);
    eventually(fn () => $scheduler->status()['job']['overdue'] === 1 && $scheduler->status()['job']['workers'] === 0);
    $scheduler->cron('job', $expression, fn (Run $run) => note($run->due->getTimestamp(), $run->attempt), retryDelays: [0]);
    $scheduler->onFinish(fn (Run $run) => $run->attempt === 2 && $scheduler->stop())->run();
    same([['began', [$due, 2]], (float) $due + 86400], [notes(), $scheduler->status()['job']['next']]);
});

echo 'ok';
?>
--EXPECT--
ok
