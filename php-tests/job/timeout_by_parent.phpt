--TEST--
The parent ends the group of a child that can't end itself
--FILE--
<?php

use mexti\{Job, JobStatus};

require __DIR__ . '/../support/bootstrap.php';

$stopped = function () {
    file_put_contents(scratch('pid'), exec('sleep 600 >/dev/null 2>&1 & echo $!'));
    posix_kill(getmypid(), SIGSTOP);
};
scratch('');
$tasks = [$stopped, ...(extension_loaded('pcntl') ? [fn () => pcntl_exec('/bin/sleep', ['600'])] : [])];
foreach ($tasks as $task) {
    $result = (new Job($task, timeout: 2, grace: 0))->run();
    same([JobStatus::TimedOut, 'Timeout of 2 seconds exceeded; killed after a grace of 0 seconds'], [$result->status, $result->reason]);
}
eventually(fn () => !is_running(file_get_contents(scratch('pid'))));

echo 'ok';
?>
--EXPECT--
ok
