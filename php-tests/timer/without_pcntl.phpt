--TEST--
Without pcntl, run() names loop(), which works
--INI--
disable_functions=pcntl_signal pcntl_signal_dispatch
--FILE--
<?php

use mexti\Timer;

require __DIR__ . '/../support/bootstrap.php';

throws(Error::class, 'Timer::run() needs the pcntl extension; Timer::loop() works without it', Timer::run(...));
throws(Error::class, 'Timer::installHandler() needs the pcntl*', Timer::installHandler(...));
$id = Timer::after(1, 'time');
Timer::loop();
same(false, Timer::exists($id));

echo 'ok';
?>
--EXPECT--
ok
