--TEST--
Five thousand leases of 3 s are all kept at a round trip of 20 ms
--FILE--
<?php

use mexti\Lock;

require __DIR__ . '/../support/bootstrap.php';
require __DIR__ . '/../support/RedisServer.php';

$redis = new RedisServer();
$proxy = new Script([PHP_BINARY, __DIR__ . '/../support/proxy.php', "$redis->port"]);
$url = 'redis://127.0.0.1:' . $proxy->line();
$locks = array_map(fn ($name) => Lock::redis($url, "$name", 3), range(1, $count = many(5000)));
array_map(fn ($lock) => $lock->acquire(), $locks);
same([null, '0.02'], [$proxy->tell('0.02'), $proxy->line()]);
pause(6);
same($count, count(array_filter($locks, fn ($lock) => $lock->isHeld())));
same("$count", $redis->cli('EVAL', 'return #redis.call("KEYS", "*lease")', 0));
same([null, '0'], [$proxy->tell('0'), $proxy->line()]);
array_map(fn ($lock) => $lock->release(), $locks);

echo 'ok';
?>
--EXPECT--
ok
