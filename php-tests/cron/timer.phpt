--TEST--
A cron timer fires once after a stall, never twice, and can be put off
--FILE--
<?php

use mexti\Timer;

require __DIR__ . '/../support/bootstrap.php';

$set = fn ($time) => Timer::freeze(new DateTime("2027-01-01 $time"));
$set('00:00:30');
$fired = [];
$id = Timer::cron('* * * * *', function ($occurrence) use (&$fired) {
    $fired[] = $occurrence->format('H:i');
    count($fired) === 1 && throw new LogicException('stays');
});
throws(LogicException::class, 'stays', fn () => Timer::advance(30));
$set('05:00:10');
same([1, 0], [Timer::dispatch(), Timer::dispatch()]);
$set('04:58:00');
Timer::reset($id);
same([0, 1], [Timer::advance(150), Timer::advance(30)]);
Timer::reset($id, new DateTime('2027-01-01 06:00:00'));
Timer::advance(3600);
Timer::reset($id, 90_000);
Timer::advance(120);
same(['00:01', '05:00', '05:01', '06:00', '06:01', '06:03'], $fired);

echo 'ok';
?>
--EXPECT--
ok
