--TEST--
A task that becomes another program keeps its lock, and is judged by that program's status
--EXTENSIONS--
pcntl
--FILE--
<?php

use mexti\{Job, JobStatus, Lock, SkipReason, Timer};

require __DIR__ . '/../support/bootstrap.php';

[$lock, $began, $go] = [scratch('lock'), scratch('began'), scratch('go')];
$task = fn () => pcntl_exec('/bin/sh', ['-c', "touch $began; until test -e $go; do sleep 0.01; done"]);
(new Job($task, Lock::file($lock)))->onFinish(function ($result) use (&$first) {
    $first = $result;
})->start();
eventually(fn () => file_exists($began));
same(SkipReason::Locked, (new Job('time', Lock::file($lock)))->run()->skipReason);
touch($go);
Timer::loop();
same([JobStatus::Completed, 0], [$first->status, $first->exitCode]);

$result = (new Job(fn () => pcntl_exec('/bin/sleep', ['600']), timeout: 0.5, grace: 600))->run();
same([JobStatus::TimedOut, 'Timeout of 0.5 seconds exceeded'], [$result->status, $result->reason]);

echo 'ok';
?>
--EXPECT--
ok
