--TEST--
A program with no deadline has no thread until it uses Redis, and then one for each URL
--FILE--
<?php

use mexti\{Deadline, Job, Lock, Timer};

require __DIR__ . '/../support/bootstrap.php';
require __DIR__ . '/../support/RedisServer.php';

$redis = new RedisServer();
$threads = fn () => count(glob('/proc/self/task/*'));
Deadline::set(600);
Deadline::clear();
Timer::after(1, 'time');
Timer::loop();
(new Job('time', Lock::file(scratch('lock')), 600))->run();
$locks = [Lock::redis($redis->url, 'a'), Lock::redis($redis->url, 'b')];
same(1, $threads());
same([true, true, 2], [$locks[0]->acquire(), $locks[1]->acquire(), $threads()]);

echo 'ok';
?>
--EXPECT--
ok
