--TEST--
stop() takes no more, lets runs end, and can be undone; timers and the worker leave each other alone
--FILE--
<?php

use mexti\Run;
use mexti\Scheduler;
use mexti\Timer;

require __DIR__ . '/../support/scheduler.php';

on_each_store(function ($store) {
    $scheduler = new Scheduler($store);
    $scheduler->task('slow', fn () => usleep(200_000));
    $scheduler->task('batch', fn (Run $run) => $run->id === 2 && $scheduler->stop(), fork: false);
    $scheduler->atMany('slow', [1, 2]);
    $scheduler->atMany('batch', [1 => 1, 2, 3, 4]);
    $tick = Timer::tick(1000, fn () => null);
    $scheduler->run();
    same([[1, 0, 0], [2, 0, 0], 1], [counts($scheduler, 'slow'), counts($scheduler, 'batch'), total($scheduler, 'slow')]);
    same([0, true], [$scheduler->status()['slow']['workers'], Timer::clear($tick)]);

    $scheduler->start();
    $scheduler->stop();
    $scheduler->start();
    Timer::clearAll();
    $scheduler->task('added', fn () => $scheduler->stop(), fork: false)->at('added', 1, microtime(true) + 0.1);
    Timer::loop();
    same([2, 4, 1], array_map(fn ($task) => total($scheduler, $task), ['slow', 'batch', 'added']));

    Timer::after(10, Timer::stop(...));
    Timer::after(0, fn () => throws(Error::class, '*cannot be called while*', $scheduler->run(...)));
    $scheduler->run();
    same(null, Timer::nextDelay());
});

echo 'ok';
?>
--EXPECT--
ok
