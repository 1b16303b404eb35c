--TEST--
The behaviours of timers hold under the driver "loop"
--FILE--
<?php

require __DIR__ . '/../support/bootstrap.php';
require __DIR__ . '/../support/timer_behaviours.php';

check_timer_behaviours('loop');

echo 'ok';
?>
--EXPECT--
ok
