--TEST--
After a clock that was a year ahead is corrected, a cron task runs again, and that is logged
--FILE--
<?php

use mexti\Run;
use mexti\Scheduler;
use mexti\Timer;

require __DIR__ . '/../support/scheduler.php';

ini_set('error_log', scratch('log'));
Timer::freeze(new DateTimeImmutable('2028-01-01 12:00:00'));
$dues = [];
$scheduler = (new Scheduler('sqlite::memory:'))->cron('a', '@hourly', function (Run $run) use (&$dues) {
    $dues[] = $run->due->format('Y H:i');
});
$scheduler->start();
Timer::advance(3600);
finish($scheduler);

Timer::freeze(new DateTimeImmutable('2027-01-01 12:00:00'));
$scheduler->start();
Timer::advance(2 * 3600);
same(['2028 13:00', '2027 13:00', '2027 14:00'], $dues);
like("* mexti: the task a had got as far as 2028-01-01 13:00:00 UTC, so a clock has been wrong. *", file_get_contents(scratch('log')));
same(1, count(file(scratch('log'))));
finish($scheduler);

echo 'ok';
?>
--EXPECT--
ok
