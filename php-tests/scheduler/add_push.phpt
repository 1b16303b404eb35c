--TEST--
add() leaves a waiting entry alone, and push() keeps its order
--FILE--
<?php

use mexti\Run;

require __DIR__ . '/../support/scheduler.php';

on_each_client(function ($scheduler) {
    same([true, false], [$scheduler->add('sync', 1, 0, 'first'), $scheduler->add('sync', 1, 5, 'second')]);
    $scheduler->task('sync', function (Run $run) use ($scheduler) {
        note($run->payload, $run->payload === 'first' ? [$scheduler->add('sync', 1, 0, 'during'), $scheduler->add('sync', 1, 0, 'again')] : []);
        $run->payload === 'during' && throw new Exception('No');
    }, retryDelays: [], fork: false)->onFinish(fn () => null)->start();
    work_until(fn () => counts($scheduler, 'sync') === [0, 0, 1]);
    same([['first', [true, false]], ['during', []]], notes());
    same([true, [1, 0, 0]], [$scheduler->add('sync', 1, time() + 60), counts($scheduler, 'sync')]);

    $ids = array_map(fn ($number) => $scheduler->push('mail', $number), range(0, 299));
    same([300, 'string'], [count(array_unique($ids)), gettype($ids[0])]);
    $later = $scheduler->push('mail', delay: 3600);
    between(time() + 3590, time() + 3601, $scheduler->dueAt('mail', $later)->getTimestamp());
    $ran = [];
    $scheduler->task('mail', function (Run $run) use (&$ran) {
        $ran[$run->payload] = $run->id;
    }, fork: false);
    work_until(function () use (&$ran) {
        return count($ran) === 300;
    });
    same($ids, $ran);

    throws(ValueError::class, '*Argument #3 ($delay) must be between 0 and 100 years*', fn () => $scheduler->push('mail', 1, -1));
    throws(TypeError::class, '*Argument #2 ($payload) must hold only*', fn () => $scheduler->push('mail', new stdClass()));
    $scheduler->cron('nightly', '@daily', fn () => null);
    throws(ValueError::class, '*must not be a cron task*', fn () => $scheduler->push('nightly'));
    throws(ValueError::class, '*must not be a cron task*', fn () => $scheduler->add('nightly', 1, 0));
    finish($scheduler);
});

echo 'ok';
?>
--EXPECT--
ok
