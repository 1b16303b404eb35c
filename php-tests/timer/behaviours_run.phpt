--TEST--
The behaviours of timers hold under the driver "run"
--EXTENSIONS--
pcntl
--FILE--
<?php

require __DIR__ . '/../support/bootstrap.php';
require __DIR__ . '/../support/timer_behaviours.php';

check_timer_behaviours('run');

echo 'ok';
?>
--EXPECT--
ok
