--TEST--
A running timer does not make a blocking flock() fail
--EXTENSIONS--
pcntl
--FILE--
<?php

use mexti\Timer;

require __DIR__ . '/../support/bootstrap.php';

$holder = new Script(['flock', $path = scratch('lock'), 'sh', '-c', 'echo held; sleep 0.5']);
same('held', $holder->line());
Timer::tick(100, 'abs');
Timer::run();
same(true, flock(fopen($path, 'r'), LOCK_EX));

echo 'ok';
?>
--EXPECT--
ok
