--TEST--
A run's due time is the very instant, in the script's zone, also in the hour that clocks repeat
--FILE--
<?php

use mexti\Run;
use mexti\Timer;

require __DIR__ . '/../support/scheduler.php';

date_default_timezone_set('Europe/Berlin');
$scheduler = frozen();
$scheduler->task('a', fn (Run $run) => print $run->due->format("H:i:s.u T\n"), fork: false);
$scheduler->atMany('a', [1792888200, 1792891800, 1792891800.25, new DateTime('1969-12-31 23:59:59.5 UTC')]);
ob_start();
Timer::advance(0);
same("00:59:59.500000 CET\n02:30:00.000000 CEST\n02:30:00.000000 CET\n02:30:00.250000 CET\n", ob_get_clean());
finish($scheduler);

echo 'ok';
?>
--EXPECT--
ok
