--TEST--
A stored schedule keeps the seconds of its zone's offset
--FILE--
<?php

use mexti\Cron;
use mexti\Timer;

require __DIR__ . '/../support/scheduler.php';

$scheduler = frozen();
Timer::advance(1);
$dues = [];
foreach (['+00:00:30', '-01:00:15', '+01:00'] as $zone) {
    $scheduler->repeat('a', $zone, new Cron('* * * * *', $zone));
}
for ($run = 0; $run < 6; $run++) {
    while (!$reservation = $scheduler->reserve('a')) {
        Timer::advance(1);
    }
    $dues[] = gmdate('i:s', $reservation->run->due->getTimestamp());
    $reservation->complete();
}
same(['00:15', '00:30', '01:00', '01:15', '01:30', '02:00'], $dues);
finish($scheduler);

echo 'ok';
?>
--EXPECT--
ok
