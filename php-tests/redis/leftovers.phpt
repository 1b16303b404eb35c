--TEST--
A lock leaves a key for good only if it remembers an occurrence
--FILE--
<?php

use mexti\{Job, Lock};

require __DIR__ . '/../support/bootstrap.php';
require __DIR__ . '/../support/RedisServer.php';

$redis = new RedisServer();
$left = fn () => (int) $redis->cli('TTL', 'mexti:{a}:state');
$lock = Lock::redis($redis->url, 'a');
same([true, null, 'mexti:{a}:state'], [$lock->acquire(), $lock->release(), $redis->cli('KEYS', '*')]);
between(540, 601, $left());

// A token that is ahead of the server's clock is kept until the clock has passed it.
$redis->cli('HSET', 'mexti:{a}:state', 'token', $ahead = (time() + 3600) * 1_000_000);
same([true, $ahead + 1, null], [$lock->acquire(), $lock->token(), $lock->release()]);
between(4140, 4201, $left());

(new Job('time', $lock))->run(new DateTime());
same([-1, true, $ahead + 3, -1], [$left(), $lock->acquire(), $lock->token(), $left()]);

echo 'ok';
?>
--EXPECT--
ok
