--TEST--
However a run is cut short, its Redis lease is free at once
--FILE--
<?php

use mexti\{Job, JobStatus, Lock};

require __DIR__ . '/../support/bootstrap.php';
require __DIR__ . '/../support/RedisServer.php';

$redis = new RedisServer();
$lock = Lock::redis($redis->url, 'a', 600);
$cases = [
    [JobStatus::TimedOut, fn () => posix_kill(getmypid(), SIGSTOP)],
    [JobStatus::TimedOut, fn () => sleep(600)],
    [JobStatus::Failed, fn () => posix_kill(getmypid(), SIGKILL)],
];
foreach ($cases as [$status, $task]) {
    same([$status, null], [(new Job($task, $lock, timeout: 1.5, grace: 0.2))->run()->status, $lock->holder()]);
}

echo 'ok';
?>
--EXPECT--
ok
