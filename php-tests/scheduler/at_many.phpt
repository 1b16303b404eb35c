--TEST--
atMany() sets entries from any iterable, and an array with a mistake sets none
--FILE--
<?php

use mexti\Run;

require __DIR__ . '/../support/scheduler.php';

on_each_client(function ($scheduler) {
    $scheduler->atMany('many', (function () {
        for ($id = 0; $id < 1200; $id++) {
            yield $id => 2e9 + $id;
        }
        yield '7' => [5, 'twice'];
    })());
    $scheduler->atMany('many', new ArrayObject(['date' => new DateTime('@6'), 'pair' => [7.5, ['a' => 1]]]));
    $scheduler->atMany('none', []);
    same([['many'], [1202, 0, 0]], [array_keys($scheduler->status()), counts($scheduler, 'many')]);
    same(2_000_001_199, $scheduler->dueAt('many', 1199)->getTimestamp());

    $good = array_fill(5000, 1000, 1);
    foreach (
        [
            [TypeError::class, 'hold times of type DateTimeInterface|int|float, null given', null],
            [TypeError::class, 'hold times of type DateTimeInterface|int|float, string given', 'soon'],
            [ValueError::class, 'hold times, or lists of a time and a payload', ['time' => 1, 'payload' => 2]],
            [ValueError::class, 'hold times, or lists of a time and a payload', [1, 2, 3]],
            [ValueError::class, 'be a Unix timestamp, not NAN', NAN],
            [TypeError::class, 'hold only null, scalars and arrays, stdClass given', [1, new stdClass()]],
        ] as [$class, $must, $bad]
    ) {
        throws($class, "*Argument #2 (\$entries) must $must", fn () => $scheduler->atMany('many', $good + ['bad' => $bad]));
    }
    throws(ValueError::class, '*ids of at most 255 bytes', fn () => $scheduler->atMany('many', [str_repeat('i', 256) => 1]));
    throws(TypeError::class, '*as keys, float given', fn () => $scheduler->atMany('many', (fn () => yield 1.5 => 1)()));
    throws(TypeError::class, '*must be of type *, int given', fn () => $scheduler->atMany('many', 5));
    same([1202, 0, 0], counts($scheduler, 'many'));

    $scheduler->task('many', fn (Run $run) => note($run->id, $run->payload), fork: false)->start();
    work_until(fn () => count(notes()) === 3);
    same([[7, 'twice'], ['date', null], ['pair', ['a' => 1]]], notes());
    finish($scheduler);
});

echo 'ok';
?>
--EXPECT--
ok
