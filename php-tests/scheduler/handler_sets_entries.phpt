--TEST--
A handler sets its own entry and others, from a child or not, while leases are being renewed
--FILE--
<?php

use mexti\Run;
use mexti\Scheduler;

require __DIR__ . '/../support/scheduler.php';

on_each_store(function ($store) {
    $scheduler = new Scheduler($store, lease: 1.5);
    $handler = function (Run $run) use ($scheduler, $store) {
        $run->payload < 20 && $scheduler->at($run->task, $run->id, 0, $run->payload + 1);
        (new Scheduler($store))->at('made', "$run->task $run->id $run->payload", 2e9);
    };
    $scheduler->task('forked', $handler, [], concurrency: 3)->task('direct', $handler, [], fork: false)->start();
    $scheduler->atMany('forked', [[0, 1], [0, 1], [0, 1]]);
    $scheduler->at('direct', 0, 0, 1);
    work_until(fn () => total($scheduler, 'forked') + total($scheduler, 'direct') === 80);
    finish($scheduler);
    same([[80, 0, 0], [0, 0, 0], [0, 0, 0]], array_map(fn ($task) => counts($scheduler, $task), ['made', 'forked', 'direct']));
});
same('ok', exec('sqlite3 ' . scratch('tasks.db') . ' "PRAGMA integrity_check"'));

echo 'ok';
?>
--EXPECT--
ok
