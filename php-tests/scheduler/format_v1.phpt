--TEST--
Stores of format version 1 open whole, and a newer version is refused and left alone
--FILE--
<?php

use mexti\CatchUp;
use mexti\Run;
use mexti\Scheduler;
use mexti\StoreException;

require __DIR__ . '/../support/scheduler.php';

on_each_store(function ($store, $redis) {
    if (!$redis && !str_starts_with($store, 'sqlite:')) {
        // The database servers have fixtures of their own.
        return;
    }
    $tool = $redis ? "redis-cli -p $redis->port" : 'sqlite3 ' . scratch('tasks.db');
    exec("$tool < " . escapeshellarg(__DIR__ . '/../fixtures/scheduler-' . ($redis ? 'redis-v1.txt' : 'v1.sql')));
    $scheduler = new Scheduler($store);
    ['charge' => $charge, 'end-order' => $orders, 'later' => $later] = $scheduler->status();
    same([1, 1, 1, 1], [$charge['waiting'], $orders['failed'], $orders['totals']['Completed'], $orders['totals']['Failed']]);
    same([true, 4e9, 4_000_000_000], [$later['paused'], $later['next'], $scheduler->dueAt('later', 42)->getTimestamp()]);
    same(
        [['failed', 1001.0, 1, 'vm', 'Failed', 'The task exited with status 3', 'out'], [1, 1000.0, 1, 'vm', 'Completed', null, 'out']],
        array_map(fn ($run) => array_values(array_diff_key($run, array_flip(['task', 'startedAt', 'seconds']))), $scheduler->history('end-order'))
    );

    $runs = [];
    $scheduler->task('end-order', function (Run $run) use (&$runs) {
        $runs[$run->id] = [$run->payload, $run->due->format('U.v'), $run->attempt];
    }, [0], fork: false);
    $scheduler->cron('report', '0 0 1 1 *', fn (Run $run) => note($run->attempt), 'Europe/Berlin', catchUp: CatchUp::All);
    same(1, $scheduler->retryFailed('end-order'));
    $scheduler->onFinish(fn () => null)->start();
    work_until(fn () => total($scheduler, 'end-order') === 4 && in_array(2, notes()));
    finish($scheduler);
    ksort($runs);
    same([
        'failed' => ['fails', '1001.000', 1],
        'held' => ['lost', '1003.000', 2],
        'waiting' => [['plan' => 'gold', 5 => [null, true, false, -300, 1.5, "\0\xff"]], '1004.500', 1],
    ], $runs);

    $setVersion = fn ($to) => exec("$tool " . ($redis ? "HSET mexti:scheduler:{default:later}:task version $to" : "'PRAGMA user_version = $to'"));
    $setVersion(3);
    foreach ([$scheduler, new Scheduler($store)] as $user) {
        throws(StoreException::class, '*: its format has version 3, which needs a newer mexti', fn () => $user->forget('later'));
        throws(StoreException::class, '*version 3*', fn () => $user->at('later', 42, 1));
    }
    $setVersion(1);
    same(4e9, $scheduler->status()['later']['next']);
});

echo 'ok';
?>
--EXPECT--
ok
