--TEST--
With no onFinish, a started job that fails or times out is logged
--FILE--
<?php

use mexti\{Job, Lock, Timer};

require __DIR__ . '/../support/bootstrap.php';

ini_set('error_log', scratch('log'));
$lock = Lock::file(scratch('lock'));
foreach ([new Job('time'), new Job(fn () => exit(3), $lock), new Job(fn () => sleep(600), timeout: 0.1)] as $job) {
    $job->start();
    $job->start();
    Timer::loop();
}
$lines = array_values(array_unique(preg_replace('/^\[.*?\] /', '', file(scratch('log'), FILE_IGNORE_NEW_LINES))));
same([2, 'mexti: a job under the lock ' . scratch('lock') . ' failed: The task exited with status 3'], [count($lines), $lines[0]]);
like('mexti: a job timed out: Timeout of 0.1 seconds exceeded*', $lines[1]);

echo 'ok';
?>
--EXPECT--
ok
