--TEST--
info(), list() and stats() describe the timers, and ids are never reused
--FILE--
<?php

use mexti\Timer;

require __DIR__ . '/../support/bootstrap.php';

Timer::freeze();
same([null, ['initialized' => true, 'num' => 0, 'round' => 0]], [Timer::nextDelay(), Timer::stats()]);
[$tick, $once] = [Timer::tick(100, 'abs'), Timer::after(1000, 'time')];
same(2, Timer::advance(0.25));
same(['exec_msec' => 50, 'exec_count' => 2, 'interval' => 100, 'removed' => false], Timer::info($tick));
same(['exec_msec' => 750, 'exec_count' => 0, 'interval' => 0, 'removed' => false], Timer::info($once));
same([[$tick, $once], 0.05], [iterator_to_array(Timer::list()), Timer::nextDelay()]);
same(['initialized' => true, 'num' => 2, 'round' => 2], Timer::stats());

for ($last = $once, $i = 0; $i < 1000; $i++, $last = $id) {
    between($last + 1, INF, $id = Timer::after(1, 'time'));
    same([true, false], [$i % 400 === 399 ? Timer::clearAll() : Timer::clear($id), Timer::clear($id)]);
}

echo 'ok';
?>
--EXPECT--
ok
