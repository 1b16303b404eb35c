--TEST--
Forking with a lease held, and exiting with its thread alive, are safe
--EXTENSIONS--
pcntl
--FILE--
<?php

use mexti\Lock;

require __DIR__ . '/../support/bootstrap.php';
require __DIR__ . '/../support/RedisServer.php';

$redis = new RedisServer();
// Short leases keep the thread busy at the moment of each fork.
array_map(fn ($name) => Lock::redis($redis->url, "busy$name", 0.3)->acquire(), range(1, UNDER_VALGRIND ? 1 : 30));
($lock = Lock::redis($redis->url, 'parent'))->acquire();
for ($i = 0; $i < many(300); $i++) {
    if (!pcntl_fork()) {
        exit(!$lock->isHeld() && !$lock->acquire() && Lock::redis($redis->url, 'child')->acquire() ? 0 : 1);
    }
    pcntl_wait($status);
    same(0, $status);
}
same([true, getmypid()], [$lock->isHeld(), $lock->holder()['pid']]);

for ($i = 0; $i < many(200); $i++) {
    same('1[0]', Script::run("echo Lock::redis('$redis->url', 'exit')->acquire();"));
}

echo 'ok';
?>
--EXPECT--
ok
