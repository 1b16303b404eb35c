--TEST--
When the last worker with a task's newest definition has gone, that of the newest still alive holds again
--FILE--
<?php

use mexti\Scheduler;

require __DIR__ . '/../support/scheduler.php';

on_each_store(function ($store) {
    $scheduler = new Scheduler($store);
    $start = fn ($expression) => worker($store, "\$scheduler->cron('a', '$expression', 'time', 'UTC')", 0.6);
    $holds = fn ($time) => gmdate('m-d', (int) $scheduler->status()['a']['next']) === $time;
    [$oldest, $old, $canary] = array_map($start, ['0 0 2 2 *', '0 0 3 3 *', '0 0 4 4 *']);
    pause(0.5);
    same(true, $holds('04-04'));
    $canary->kill();
    eventually(fn () => $holds('03-03'));
    $old->signal(SIGTERM);
    eventually(fn () => $holds('02-02'));
    $oldest->kill();
    eventually(fn () => $scheduler->status()['a']['workers'] === 0);
    same([true, []], [$holds('02-02'), $scheduler->history()]);
});

echo 'ok';
?>
--EXPECT--
ok
