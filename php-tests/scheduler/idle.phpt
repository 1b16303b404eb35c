--TEST--
An idle worker leaves the store and the processor alone between its looks
--FILE--
<?php

require __DIR__ . '/../support/scheduler.php';

on_each_store(function ($store, $redis) {
    $worker = worker($store, '$scheduler->task("a", "time")->cron("b", "@yearly", "time")->at("a", 1, 2e9)', 300);
    $switches = function () use ($worker) {
        preg_match_all('/ctxt_switches:\s+(\d+)/', implode(array_map('file_get_contents', glob("/proc/$worker->pid/task/*/status"))), $counts);
        return array_sum($counts[1]);
    };
    pause(0.7);
    $before = $switches();
    pause(0.7);
    // With no notifications, a worker looks ten times a second.
    $looks = str_starts_with($store, 'mysql:') || getenv('SQL_SERVERS') === 'pgbouncer';
    between($before, $before + ($looks ? 300 : 0), $switches());
});

echo 'ok';
?>
--EXPECT--
ok
