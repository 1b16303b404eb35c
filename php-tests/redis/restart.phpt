--TEST--
Locks work again after a restart of the server, and tokens still rise
--FILE--
<?php

use mexti\{Lock, LockException};

require __DIR__ . '/../support/bootstrap.php';
require __DIR__ . '/../support/RedisServer.php';

$redis = new RedisServer();
($lock = Lock::redis($redis->url, 'a', 3))->acquire();
$token = $lock->token();
$redis->process->kill();
throws(LockException::class, '*Connection refused*', Lock::redis($redis->url, 'b')->acquire(...));
$redis->start();
eventually(fn () => !$lock->isHeld());
same([true, true], [$lock->acquire(), $lock->token() > $token]);

echo 'ok';
?>
--EXPECT--
ok
