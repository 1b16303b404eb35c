--TEST--
stop() ends loop() after the running callback, and loop() can be run again
--FILE--
<?php

use mexti\Timer;

require __DIR__ . '/../support/bootstrap.php';

$log = '';
foreach (['a', 'b', 'c'] as $name) {
    Timer::at(0, function () use (&$log, $name) {
        $log .= $name;
        $name === 'b' && Timer::stop();
    });
}
Timer::stop();
Timer::loop();
same('ab', $log);
Timer::loop();
same('abc', $log);

echo 'ok';
?>
--EXPECT--
ok
