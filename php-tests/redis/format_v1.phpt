--TEST--
Redis keys of format version 1 keep their holder, token and occurrence
--FILE--
<?php

use mexti\{Job, JobStatus, Lock, LockException};

require __DIR__ . '/../support/bootstrap.php';
require __DIR__ . '/../support/RedisServer.php';

$redis = new RedisServer();
array_map(fn ($line) => $redis->cli(...explode(' ', trim($line))), file(__DIR__ . '/../fixtures/redis-v1.txt'));
$fields = fn () => [$redis->cli('HKEYS', 'mexti:{mail}:state'), $redis->cli('HKEYS', 'mexti:{mail}:lease')];
$stored = $fields();

$lock = Lock::redis($redis->url, 'mail');
same([false, ['host' => 'web-1', 'pid' => 4242, 'since' => 1798768801]], [$lock->acquire(), $lock->holder()]);
$redis->cli('DEL', 'mexti:{mail}:lease');
same([true, 4102444800000001, $stored, null], [$lock->acquire(), $lock->token(), $fields(), $lock->release()]);
$job = new Job('time', $lock);
same(JobStatus::Skipped, $job->run(new DateTime('@1798768800'))->status);
same(JobStatus::Completed, $job->run(new DateTime('@1798768801'))->status);

$redis->cli('HSET', 'mexti:{mail}:state', 'version', '2');
throws(LockException::class, '*format version 2, which needs a newer mexti*', $lock->acquire(...));

echo 'ok';
?>
--EXPECT--
ok
