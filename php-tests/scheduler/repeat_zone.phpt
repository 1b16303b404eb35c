--TEST--
The $due of a repeating entry is in the zone in which it repeats
--FILE--
<?php

use mexti\Run;
use mexti\Timer;

require __DIR__ . '/../support/scheduler.php';

$scheduler = frozen();
$dues = [];
$scheduler->task('a', function (Run $run) use (&$dues) {
    $dues[$run->id] = $run->due->format('m-d H:i e');
}, fork: false);
$from = new DateTimeImmutable('2027-02-01 00:00 Asia/Tokyo');
$scheduler->repeat('a', 'monthly', new DateInterval('P1M'), $from);
$scheduler->repeat('b', 'reserved', new DateInterval('P1M'), $from);
$scheduler->at('a', 'single', $from);
Timer::advance(31 * 86400);
ksort($dues);
same(['monthly' => '02-01 00:00 Asia/Tokyo', 'single' => '01-31 15:00 UTC'], $dues);
same('02-01 00:00 Asia/Tokyo', $scheduler->reserve('b')->run->due->format('m-d H:i e'));
finish($scheduler);

echo 'ok';
?>
--EXPECT--
ok
