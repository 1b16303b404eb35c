--TEST--
A callback may suspend its fiber; the dispatch is then parked, and others don't nest in it
--FILE--
<?php

use mexti\Timer;

require __DIR__ . '/../support/bootstrap.php';

$log = '';
Timer::at(0, function () use (&$log) {
    $log .= Fiber::suspend();
});
Timer::at(0, function () use (&$log) {
    $log .= 'b';
});
$stream = Timer::stream();
($fiber = new Fiber(Timer::loop(...)))->start();
same([0, false], [Timer::dispatch(), is_readable_now($stream)]);
throws(Error::class, 'Timer::loop() cannot be called*', Timer::loop(...));
$fiber->resume('a');
same(['ab', true], [$log, $fiber->isTerminated()]);

// Dropping the fiber ends that dispatch, and is no error of the callback's.
Timer::onError(fn () => fail('onError was called'));
Timer::at(0, Fiber::suspend(...));
Timer::at(0, 'time');
(new Fiber(Timer::dispatch(...)))->start();
same([true, 1, 0], [is_readable_now($stream), Timer::dispatch(), Timer::stats()['num']]);

echo 'ok';
?>
--EXPECT--
ok
