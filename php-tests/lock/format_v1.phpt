--TEST--
A lock file of format version 1 keeps its token and its occurrence
--FILE--
<?php

use mexti\{Job, JobStatus, Lock};

require __DIR__ . '/../support/bootstrap.php';

copy(__DIR__ . '/../fixtures/v1.lock', $path = scratch('v1.lock'));
$lock = Lock::file($path);
same([null, true, 4102444800000001], [$lock->holder(), $lock->acquire(), $lock->token()]);
['pid' => $pid, 'host' => $host, 'since' => $since] = $lock->holder();
$record = "mexti-lock 1\ntoken=4102444800000001\noccurrence=1798768800000000\nsince=$since\npid=$pid\nhost=$host\n";
same(str_pad($record, 255) . "\n", file_get_contents($path));
$lock->release();
$job = new Job('time', $lock);
same(JobStatus::Skipped, $job->run(new DateTime('@1798768800'))->status);
same(JobStatus::Completed, $job->run(new DateTime('@1798768801'))->status);

echo 'ok';
?>
--EXPECT--
ok
