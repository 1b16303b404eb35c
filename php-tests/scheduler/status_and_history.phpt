--TEST--
status() and history() describe each task and run, and history keeps 100 runs and 100 failures
--FILE--
<?php

require __DIR__ . '/../support/scheduler.php';

on_each_client(function ($scheduler) {
    $scheduler->atMany('b', [1000.5, 2e9]);
    $none = ['Completed' => 0, 'Skipped' => 0, 'Failed' => 0, 'TimedOut' => 0];
    $idle = ['running' => 0, 'failed' => 0, 'paused' => false, 'next' => 1000.5, 'workers' => 0, 'lastSuccess' => null];
    same(['b' => ['waiting' => 2, 'overdue' => 1, ...$idle, 'totals' => $none, 'stuck' => false, 'missed' => 0]], $scheduler->status());

    $began = microtime(true);
    $scheduler->task('b', fn () => usleep(50_000) . print 'out')->onFinish(fn () => null);
    $scheduler->task('a', fn () => throw new Exception(), [], fork: false)->start();
    [$run] = work_until(fn () => $scheduler->history());
    between($began, microtime(true), $run['startedAt']);
    between(0.05, 10, $run['seconds']);
    same([
        'task' => 'b', 'id' => 0, 'due' => 1000.5, 'attempt' => 1, 'host' => gethostname(), 'startedAt' => $run['startedAt'],
        'seconds' => $run['seconds'], 'status' => 'Completed', 'reason' => null, 'output' => 'out',
    ], $run);
    ['a' => $a, 'b' => $b] = $scheduler->status();
    same([['a', 'b'], 1, 1, 2e9], [array_keys($scheduler->status()), $a['workers'], $b['totals']['Completed'], $b['next']]);
    between(-1e-5, 1e-5, $b['lastSuccess'] - $run['startedAt'] - $run['seconds']);

    $scheduler->atMany('a', range(0, 1199));
    work_until(fn () => counts($scheduler, 'a') === [0, 0, 1200]);
    finish($scheduler);
    same(range(1199, 1100), array_column($scheduler->history('a', PHP_INT_MAX), 'id'));
    same([20, 0, 'b'], [count($scheduler->history()), count($scheduler->history(limit: 0)), $scheduler->history(null, 500)[100]['task']]);
    same([1200, [1200, 0, 0]], [$scheduler->retryFailed('a'), counts($scheduler, 'a')]);
});

echo 'ok';
?>
--EXPECT--
ok
