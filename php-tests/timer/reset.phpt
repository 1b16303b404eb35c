--TEST--
reset() moves a timer by a delay, to a time, or by its own delay again
--FILE--
<?php

use mexti\Timer;

require __DIR__ . '/../support/bootstrap.php';

Timer::freeze($start = new DateTimeImmutable('2027-01-01'));
$log = [];
$note = function (...$words) use (&$log, $start) {
    $log[] = end($words) . '@' . Timer::now() - $start->getTimestamp();
};
[$own, $sooner, $dated] = array_map(fn ($name) => Timer::after(10_000, $note, $name), ['own', 'sooner', 'dated']);
$tick = Timer::tick(7000, $note, 'tick');
$at = Timer::at($start->modify('+11 sec'), $note, 'at');
Timer::advance(5);
same([true, true], [Timer::reset($own), Timer::reset($sooner, 1000)]);
Timer::reset($dated, $start->modify('+20 sec'));
Timer::reset($tick, $start->modify('+9 sec'));
Timer::reset($at);
Timer::advance(20);
same('sooner@6 tick@9 own@15 tick@16 at@16 dated@20 tick@23', implode(' ', $log));

echo 'ok';
?>
--EXPECT--
ok
