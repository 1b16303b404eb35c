--TEST--
A lease whose answer never came is freed once the server can be reached
--FILE--
<?php

use mexti\{Lock, LockException};

require __DIR__ . '/../support/bootstrap.php';
require __DIR__ . '/../support/RedisServer.php';

$redis = new RedisServer();
$proxy = new Script([PHP_BINARY, __DIR__ . '/../support/proxy.php', "$redis->port"]);
$lock = Lock::redis('redis://127.0.0.1:' . $proxy->line(), 'a', 600);
same([null, 'cut'], [$proxy->tell('cut'), $proxy->line()]);
throws(LockException::class, '*: the server closed the connection', $lock->acquire(...));
same('1', $redis->cli('EXISTS', 'mexti:{a}:state'));
$proxy->tell('0');
same(true, Lock::redis($redis->url, 'a')->acquire(20));

echo 'ok';
?>
--EXPECT--
ok
