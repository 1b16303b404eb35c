--TEST--
The commands that the manual lists are enough, and tokens rise without TIME
--FILE--
<?php

use mexti\{Job, JobStatus, Lock};

require __DIR__ . '/../support/bootstrap.php';
require __DIR__ . '/../support/RedisServer.php';

preg_match('/^ *ACL SETUSER mexti (.*)$/m', file_get_contents(__DIR__ . '/../../docs/redis.md'), $match);
$redis = new RedisServer();
same('OK', $redis->cli('ACL', 'SETUSER', 'mexti', ...explode(' ', $match[1])));
like('ERR*', $redis->cli('--user', 'mexti', '--pass', 'secret', 'EVAL', 'return redis.call("TIME")', 0));
$lock = Lock::redis("redis://mexti:secret@127.0.0.1:$redis->port/1", 'a', 1.5);

for ($i = 0, $last = 0; $i < 50; $i++) {
    $i % 10 || $redis->cli('FLUSHALL');
    $before = microtime(true);
    same(true, $lock->acquire());
    between(max($last + 1, $before * 1e6), (microtime(true) + 1) * 1e6, $last = $lock->token());
    between(time() - 60, time() + 1, $lock->holder()['since']);
    $lock->release();
}
$job = new Job(fn () => pause(2), $lock);
same([JobStatus::Completed, JobStatus::Skipped], [$job->run($now = new DateTime())->status, $job->run($now)->status]);
same('mexti:{a}:state', $redis->cli('-n', 1, 'KEYS', '*'));

echo 'ok';
?>
--EXPECT--
ok
