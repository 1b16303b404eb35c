--TEST--
While a callback is parked in a fiber, nextDelay() does not make a polling loop spin
--FILE--
<?php

use mexti\Timer;

require __DIR__ . '/../support/bootstrap.php';

Timer::at(0, fn () => Fiber::suspend(Timer::nextDelay()));
Timer::at(1, 'time');
same(0.0, ($fiber = new Fiber(Timer::dispatch(...)))->start());
same([0.05, 0], [Timer::nextDelay(), Timer::dispatch()]);
$fiber->resume();
same([2, null], [$fiber->getReturn(), Timer::nextDelay()]);

echo 'ok';
?>
--EXPECT--
ok
