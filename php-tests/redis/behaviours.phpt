--TEST--
The behaviours of locks hold for Redis
--FILE--
<?php

require __DIR__ . '/../support/bootstrap.php';
require __DIR__ . '/../support/RedisServer.php';
require __DIR__ . '/../support/lock_behaviours.php';

$redis = new RedisServer();
check_lock_behaviours(
    fn ($name) => "Lock::redis('$redis->url', '$name', " . (preg_match('/killed|parent/', $name) ? 1.5 : 30) . ')',
    3
);

echo 'ok';
?>
--EXPECT--
ok
