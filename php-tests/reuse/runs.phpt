--TEST--
A reused child takes its number of runs in their order, and is a script of its own from its hooks to its shutdown
--FILE--
<?php

use mexti\Job;
use mexti\Run;
use mexti\Scheduler;

require __DIR__ . '/reuse.php';

Job::onFork(function () {
    note('hook', getmypid());
    register_shutdown_function(fn () => note('shutdown', getmypid()));
});
on_each_store(function ($store) {
    [$scheduler, $finished] = [new Scheduler($store), []];
    line_up($scheduler, array_map(fn ($id) => ["of $id"], range(0, 249)));
    $scheduler->task('a', function (Run $run) {
        same([["of $run->id"], $run->id + 1, 1], [$run->payload, $run->due->getTimestamp(), $run->attempt]);
        same($run->due->format('c'), Job::occurrence()->format('c'));
        note($run->id, getmypid());
        $run->id === 7 && print 'seven';
    }, reuse: 100)->onFinish(function (Run $run, $result) use (&$finished) {
        $finished[] = [$run->id, $run->payload, $result->status->name, $result->output];
    })->start();
    work_until(fn () => total($scheduler, 'a') === 250);
    finish($scheduler);

    $byChild = [];
    foreach (notes() as [$what, $pid]) {
        $byChild[$pid][] = $what;
    }
    same(array_map(fn ($ids) => ['hook', ...$ids, 'shutdown'], array_chunk(range(0, 249), 100)), array_values($byChild));
    same(array_map(fn ($id) => [$id, ["of $id"], 'Completed', $id === 7 ? 'seven' : ''], range(0, 249)), $finished);
    same([7 => 'seven'], array_column($scheduler->history('a'), 'output', 'id'));
    same([], array_filter(array_keys($byChild), 'is_running'));
});

echo 'ok';
?>
--EXPECT--
ok
