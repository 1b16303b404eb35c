--TEST--
The behaviours of timers hold under the driver "stream"
--FILE--
<?php

require __DIR__ . '/../support/bootstrap.php';
require __DIR__ . '/../support/timer_behaviours.php';

check_timer_behaviours('stream');

echo 'ok';
?>
--EXPECT--
ok
