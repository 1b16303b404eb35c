--TEST--
A time set during a run stands however the run ends, and waits for its end; a cancel stops the retry
--FILE--
<?php

use mexti\Run;
use mexti\Scheduler;

require __DIR__ . '/../support/scheduler.php';

on_each_store(function ($store) {
    $scheduler = new Scheduler($store);
    $scheduler->task('slow', function (Run $run) {
        note($run->id, $run->payload, $run->due->getTimestamp(), $run->attempt);
        eventually(fn () => file_exists(scratch('go')));
        str_contains($run->id, 'fails') && $run->due->getTimestamp() === 1 && exit(1);
    }, [0], concurrency: 20)->onFinish(fn () => null)->start();
    $scheduler->atMany('slow', array_fill_keys(['set', 'set, fails', 'moved, fails', 'cancelled, fails', 'again'], [1, 'old']));
    work_until(fn () => count(notes()) === 5);

    same(1, $scheduler->dueAt('slow', 'set')->getTimestamp());
    $scheduler->at('slow', 'set', 2, 'new');
    $scheduler->at('slow', 'set, fails', 2e9);
    same(true, $scheduler->move('slow', 'moved, fails', 3));
    same([true, false], [$scheduler->cancel('slow', 'cancelled, fails'), $scheduler->move('slow', 'cancelled, fails', 1)]);
    same([true, null], [$scheduler->cancel('slow', 'again'), $scheduler->dueAt('slow', 'again')]);
    $scheduler->at('slow', 'again', 4, 'new');
    work_for(0.2);
    same([5, [0, 5, 0]], [count(notes()), counts($scheduler, 'slow')]);

    touch(scratch('go'));
    work_until(fn () => counts($scheduler, 'slow') === [1, 0, 0]);
    $later = array_slice(notes(), 5);
    sort($later);
    same([['again', 'new', 4, 1], ['moved, fails', 'old', 3, 1], ['set', 'new', 2, 1]], $later);
    same(2_000_000_000, $scheduler->dueAt('slow', 'set, fails')->getTimestamp());
    finish($scheduler);
    unlink(scratch('go'));
});

echo 'ok';
?>
--EXPECT--
ok
