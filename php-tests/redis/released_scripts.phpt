--TEST--
The scripts of the first release and today's exclude each other, and share tokens and occurrences
--FILE--
<?php

use mexti\{Job, JobStatus, Lock};

require __DIR__ . '/../support/bootstrap.php';
require __DIR__ . '/../support/RedisServer.php';

$redis = new RedisServer();
preg_match_all('/^-- (\w+)\n(.*?)(?=^-- |\z)/ms', file_get_contents(__DIR__ . '/../fixtures/redis-v1.lua'), $parts);
$scripts = array_combine($parts[1], $parts[2]);
$old = fn ($script, ...$arguments) => $redis->cli('EVAL', $scripts[$script], 2, 'mexti:{a}:lease', 'mexti:{a}:state', 'old', ...$arguments);
$lock = Lock::redis($redis->url, 'a');
$run = fn ($second) => (new Job('time', $lock))->run(new DateTime("@$second"))->status;

same([true, '', '0', '0'], [$lock->acquire(), $old('acquire', 60_000, 'web-1', 42), $old('renew', 1), $old('release')]);
same([true, $token = $lock->token(), null], [$lock->isHeld(), $token, $lock->release()]);
between($token + 1, INF, $token = (int) $old('acquire', 60_000, 'web-1', 42));
same([false, 42, '1', '1'], [$lock->acquire(), $lock->holder()['pid'], $old('claim', 100_000_000), $old('release')]);
same([JobStatus::Skipped, '-1'], [$run(100), $redis->cli('TTL', 'mexti:{a}:state')]);
same([JobStatus::Completed, true, true, null], [$run(200), $lock->acquire(), $lock->token() > $token, $lock->release()]);
same([true, '0'], [$old('acquire', 60_000, 'web-1', 42) > $token, $old('claim', 200_000_000)]);

echo 'ok';
?>
--EXPECT--
ok
