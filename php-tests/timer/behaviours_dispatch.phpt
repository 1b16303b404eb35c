--TEST--
The behaviours of timers hold under the driver "dispatch"
--FILE--
<?php

require __DIR__ . '/../support/bootstrap.php';
require __DIR__ . '/../support/timer_behaviours.php';

check_timer_behaviours('dispatch');

echo 'ok';
?>
--EXPECT--
ok
