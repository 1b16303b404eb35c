--TEST--
Past mexti.max_timers, adding a timer throws
--INI--
mexti.max_timers=2
--FILE--
<?php

use mexti\Timer;

require __DIR__ . '/../support/bootstrap.php';

[$first] = [Timer::after(1, 'time'), Timer::after(1, 'time')];
throws(OverflowException::class, 'Cannot add a timer: mexti.max_timers is 2', fn () => Timer::at(0, 'time'));
Timer::clear($first);
Timer::tick(1, 'abs');
same([false, '2'], [@ini_set('mexti.max_timers', '-1'), ini_set('mexti.max_timers', '3')]);
Timer::cron('@daily', 'is_object');
same(3, Timer::stats()['num']);

echo 'ok';
?>
--EXPECT--
ok
