--TEST--
A started scheduler lives on with no variable, a stopped one is collected with its cycles, and nothing is left open
--FILE--
<?php

use mexti\Scheduler;
use mexti\Timer;

require __DIR__ . '/../support/scheduler.php';

on_each_store(function ($store) {
    $round = function () use ($store) {
        $scheduler = new Scheduler($store);
        $scheduler->task('a', fn () => $scheduler)->onFinish(fn () => $scheduler->stop())->start();
        $scheduler->at('a', 1, 0);
        $reference = WeakReference::create($scheduler);
        unset($scheduler);
        gc_collect_cycles();
        Timer::loop();
        gc_collect_cycles();
        same(null, $reference->get());
    };
    $open = fn () => [count(scandir('/proc/self/fd')), count(scandir('/proc/self/task'))];
    $round();
    eventually(fn () => $open()[1] === 3);
    $before = $open();
    array_map($round, range(1, 10));
    eventually(fn () => $open() === $before);
    same(11, total(new Scheduler($store), 'a'));
});

echo 'ok';
?>
--EXPECT--
ok
