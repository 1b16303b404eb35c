--TEST--
maxRunning and perSecond hold across workers, and a worker that dies keeps no slot beyond its lease
--FILE--
<?php

use mexti\Scheduler;
use mexti\Timer;

require __DIR__ . '/../support/scheduler.php';

$scheduler = frozen();
$define = fn (...$limits) => fn () => $scheduler->task('bad', 'time', ...$limits);
throws(ValueError::class, '*($maxRunning) must be greater than 0', $define(maxRunning: 0));
foreach ([0, -1, NAN, INF] as $rate) {
    throws(ValueError::class, '*($perSecond) must be finite and greater than 0', $define(perSecond: $rate));
}
throws(ValueError::class, '*($perSecond) must allow at least one run in 100 years', $define(perSecond: 1e-12));

$times = [];
$scheduler->task('paced', function () use (&$times) {
    $times[] = Timer::now();
}, fork: false, perSecond: 50)->atMany('paced', range(1, 500));
$began = Timer::now();
Timer::advance(11);
same(500, count($times));
foreach ($times as $index => $time) {
    between($index / 50 - 0.101, $index / 50 + 0.001, $time - $began);
}
finish($scheduler);
Timer::unfreeze();

on_each_store(function ($store) {
    $scheduler = new Scheduler($store);
    $code = '$scheduler->task("few", fn () => note(1) . usleep(150_000) . note(-1), concurrency: 3, maxRunning: 2)
        ->task("one", fn (Run $run) => $run->attempt === 1 && $run->id === 1 && sleep(60), [0], maxRunning: 1)';
    $workers = [worker($store, $code, 1)];
    $scheduler->atMany('one', [1 => 1, 2]);
    eventually(fn () => $scheduler->running('one'));
    $workers[] = worker($store, $code, 1);
    $scheduler->atMany('few', range(1, 8));
    eventually(fn () => total($scheduler, 'few') === 8);
    same(2, max(array_map(fn ($count) => array_sum(array_slice(notes(), 0, $count)), range(1, 16))));
    same([1, 1, 0], counts($scheduler, 'one'));
    $workers[0]->kill();
    eventually(fn () => total($scheduler, 'one') === 2);
    $workers[1]->kill();
});

echo 'ok';
?>
--EXPECT--
ok
