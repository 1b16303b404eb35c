--TEST--
A holder that is blocked for many times the ttl keeps the lock, through dropped connections
--FILE--
<?php

use mexti\Lock;

require __DIR__ . '/../support/bootstrap.php';
require __DIR__ . '/../support/RedisServer.php';

$redis = new RedisServer();
$holder = Script::start(<<<PHP
    (\$lock = Lock::redis('$redis->url', 'a', 1))->acquire();
    echo \$lock->token(), "\\n";
    fgets(STDIN);
    echo \$lock->token(), "\\n";
    fgets(STDIN);
    PHP);
$token = $holder->line();
$lock = Lock::redis($redis->url, 'a');
for ($i = 0; $i < 5; $i++) {
    same(false, $lock->acquire(1));
    between(1, 3, (int) $redis->cli('CLIENT', 'KILL', 'TYPE', 'normal'));
}
same([null, $token], [$holder->tell(), $holder->line()]);

$holder->kill();
between(-2, 1000, (int) $redis->cli('PTTL', 'mexti:{a}:lease'));
same([true, true], [$lock->acquire(20), $lock->token() > $token]);

echo 'ok';
?>
--EXPECT--
ok
