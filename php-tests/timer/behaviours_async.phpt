--TEST--
The behaviours of timers hold under the driver "async"
--EXTENSIONS--
pcntl
--FILE--
<?php

require __DIR__ . '/../support/bootstrap.php';
require __DIR__ . '/../support/timer_behaviours.php';

check_timer_behaviours('async');

echo 'ok';
?>
--EXPECT--
ok
