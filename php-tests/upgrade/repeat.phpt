--TEST--
repeat() is refused while a worker of the last release lives, and that release then refuses format 2
--SKIPIF--
<?php require __DIR__ . '/released.php'; skip_without_release(); ?>
--FILE--
<?php

use mexti\Scheduler;
use mexti\StoreException;

require __DIR__ . '/released.php';

on_released_stores(function ($store, $kind) {
    $scheduler = new Scheduler($store);
    $repeat = fn () => $scheduler->repeat('a', 'series', new DateInterval('P1D'), time());
    $task = '$scheduler->task("a", fn (Run $run) => note($run->id))';
    [$old, $new] = [old_worker($store, $task), worker($store, $task)];
    eventually(fn () => $scheduler->status()['a']['workers'] === 2);
    throws(StoreException::class, 'Cannot use the store *worker*', $repeat);
    same([null, null], [$scheduler->entry('a', 'series'), old_call($store, '$scheduler->at("a", "plain", 1)')]);
    eventually(fn () => total($scheduler, 'a') === 1);

    end_worker($old);
    $repeat();
    eventually(fn () => total($scheduler, 'a') === 2);
    $refusal = '*: its format has version 2, which needs a newer mexti';
    like($refusal, old_call($store, '$scheduler->cancel("a", "series")'));
    like($refusal, old_call($store, "{$task}->start()"));
    like($kind === 'redis' ? '' : $refusal, old_call($store, '$scheduler->at("other", 1, 1)'));
    same([['plain', 'series'], 'P1D'], [notes(), $scheduler->entry('a', 'series')->every]);
    end_worker($new);
});

echo 'ok';
?>
--EXPECT--
ok
