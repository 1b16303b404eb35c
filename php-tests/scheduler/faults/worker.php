<?php

/** Runs the tasks of the fault test, and logs each start and end: worker.php STORE LOG */

use mexti\CatchUp;
use mexti\Run;
use mexti\Scheduler;

require __DIR__ . '/shared.php';

[, $store, $log] = $argv;
[$scheduler, $worker] = [new Scheduler($store, lease: LEASE), getmypid()];

$handler = function (Run $run) use ($scheduler, $worker, $log) {
    $facts = ['task' => $run->task, 'id' => $run->id, 'due' => (int) $run->due->format('Uu'), 'worker' => $worker];
    // The kernel frees this lock when its process dies, and not before.
    $overlaps = !flock($lock = fopen("$log.locks/$run->task$run->id", 'c'), LOCK_EX | LOCK_NB);
    $isWhole = $run->payload === ($run->id === null ? null : [$run->id]);
    $facts += ['attempt' => $run->attempt, 'token' => $run->token];
    record($log, 'start', $facts + compact('overlaps', 'isWhole'));
    if ($run->task === 'forked') {
        $next = ['task' => 'follow', 'id' => $id = "$run->id-$run->token", 'method' => 'at', 'due' => now()];
        record($log, 'try', $next);
        $scheduler->at('follow', $id, $next['due'] / 1e6, [$id]);
        record($log, 'call', $next + ['result' => true, 'errors' => 0]);
    }
    // Some forked runs outlast a lease.
    usleep(getmypid() === $worker ? random_int(0, 2000) : (random_int(0, 9) ? random_int(0, 200_000) : 1_600_000));
    random_int(0, 9) || throw new RuntimeException('on purpose');
    record($log, 'end', $facts);
    fclose($lock);
};

$delays = array_fill(0, 100, 0.02);
$scheduler
    ->task('forked', $handler, $delays, concurrency: 4)
    ->task('direct', $handler, $delays, fork: false)
    ->task('follow', $handler, $delays, fork: false)
    ->cron('cron', '* * * * * *', $handler, retryDelays: $delays, catchUp: CatchUp::All)
    ->onFinish(fn () => null)
    ->run();
