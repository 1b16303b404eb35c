--TEST--
A message is the same whatever the password is
--FILE--
<?php

use mexti\{Lock, LockException};

require __DIR__ . '/../support/bootstrap.php';
require __DIR__ . '/../support/RedisServer.php';

$causes = [
    'invalid username-password pair, or the user is disabled' => new RedisServer('--requirepass', 'right'),
    'the URL has a password, but the server has none' => new RedisServer(),
    // This server quotes the arguments of the command.
    'the server does not know the command AUTH' => new RedisServer('--rename-command', 'AUTH', ''),
];
foreach ($causes as $cause => $redis) {
    foreach (['password', 'e', 'hunter2'] as $password) {
        $lock = Lock::redis("redis://:$password@127.0.0.1:$redis->port", 'a');
        throws(LockException::class, "Cannot use the lock \"a\" in Redis at 127.0.0.1:$redis->port: $cause", $lock->acquire(...));
    }
}

echo 'ok';
?>
--EXPECT--
ok
