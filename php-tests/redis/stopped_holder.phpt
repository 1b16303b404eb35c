--TEST--
A holder that was stopped past its ttl knows it, and can't touch its successor's lock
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
    echo json_encode([\$lock->isHeld(), \$lock->token(), pause(0.5), \$lock->release(), \$lock->acquire()]);
    PHP);
$token = (int) $holder->line();
$holder->signal(SIGSTOP);
same([true, true], [($lock = Lock::redis($redis->url, 'a', 600))->acquire(20), $lock->token() > $token]);
$holder->tell();
$holder->signal(SIGCONT);
same('[false,null,null,null,false][0]', $holder->result());
same([true, getmypid()], [$lock->isHeld(), $lock->holder()['pid']]);
between(500_000, 600_000, (int) $redis->cli('PTTL', 'mexti:{a}:lease'));

echo 'ok';
?>
--EXPECT--
ok
