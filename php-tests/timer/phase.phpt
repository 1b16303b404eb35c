--TEST--
Tick n is due at start + n × interval, and a stall gives one run
--FILE--
<?php

use mexti\Timer;

require __DIR__ . '/../support/bootstrap.php';

Timer::freeze(new DateTime('@0'));
$times = [];
Timer::add(0.05, function () use (&$times) {
    $times[] = Timer::now();
}, [], true);
same(2000, Timer::advance(100));
same([0.05, 50.0, 100.0], [$times[0], $times[999], $times[1999]]);

Timer::unfreeze();
pause(0.2);
Timer::freeze(new DateTime('@0'));
same([1, 0], [Timer::dispatch(), Timer::dispatch()]);
between(1e-9, 0.05, Timer::nextDelay());

echo 'ok';
?>
--EXPECT--
ok
