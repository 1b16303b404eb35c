--TEST--
A prepaid order can be moved or cancelled, and after a restart the overdue ones fire once, in order
--FILE--
<?php

use mexti\Timer;

require __DIR__ . '/../support/bootstrap.php';

Timer::freeze($now = new DateTimeImmutable('2027-01-01'));
$ended = [];
$end = function ($order) use (&$ended) {
    $ended[] = $order . gmdate(' Y-m-d', (int) Timer::now());
};
Timer::at($now->modify('-1 day'), $end, 'c');
Timer::at(new DateTime('1500-01-01'), $end, 'a');
Timer::at($now->getTimestamp() - 86400.5, $end, 'b');
[$moved, $cancelled] = [Timer::at($now->modify('+1 year'), $end, 'moved'), Timer::at($now->modify('+1 year'), $end, 'no')];
same([3, 0], [Timer::dispatch(), Timer::dispatch()]);

Timer::advance(300 * 86400);
Timer::reset($moved, $now->modify('+18 months'));
Timer::clear($cancelled);
Timer::advance(3 * 365 * 86400);
same(['a 2027-01-01', 'b 2027-01-01', 'c 2027-01-01', 'moved 2028-07-01'], $ended);

echo 'ok';
?>
--EXPECT--
ok
