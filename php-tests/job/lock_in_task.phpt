--TEST--
In a task, the job's lock is held, names the task, and can be released and taken again
--FILE--
<?php

use mexti\{Job, Lock};

require __DIR__ . '/../support/bootstrap.php';
require __DIR__ . '/../support/RedisServer.php';

$redis = new RedisServer();
foreach ([fn () => Lock::file(scratch('lock')), fn () => Lock::redis($redis->url, 'a')] as $make) {
    [$lock, $other] = [$make(), $make()];
    same(null, (new Job(function () use ($lock, $other) {
        same([true, true, getmypid()], [$lock->isHeld(), $lock->acquire(), $lock->holder()['pid']]);
        same([true, false], [is_int($token = $lock->token()), $other->acquire()]);
        same(null, (new Job(fn () => same([false, null], [$lock->isHeld(), $lock->release()])))->run()->reason);
        same([$token, null, false, null], [$lock->token(), $lock->release(), $lock->isHeld(), $other->holder()]);
        same([true, true], [$lock->acquire(), $lock->token() > $token]);
    }, $lock))->run()->reason);
    same(null, $lock->holder());
}

echo 'ok';
?>
--EXPECT--
ok
