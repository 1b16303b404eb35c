--TEST--
run($time) wakes at most once in that time, and runs all that is due
--EXTENSIONS--
pcntl
--FILE--
<?php

use mexti\Timer;

require __DIR__ . '/../support/bootstrap.php';

$tick = Timer::tick(5, 'abs');
Timer::run(0.3);
$seconds = timed(fn () => eventually(fn () => pcntl_signal_dispatch() && Timer::info($tick)['exec_count'] >= 3));
between(0.6, INF, $seconds);
same(3, Timer::stats()['round']);

Timer::stop();
pause(0.4);
pcntl_signal_dispatch();
same(3, Timer::info($tick)['exec_count']);

echo 'ok';
?>
--EXPECT--
ok
