--TEST--
At the timeout a run's programs get SIGTERM, so their traps run, and SIGKILL after the grace
--FILE--
<?php

use mexti\{Command, Job, JobStatus};

require __DIR__ . '/../support/bootstrap.php';

// The trap takes a while, and is two processes down.
$trapping = "sh -c 'trap \"sleep 0.2; echo cleaned up; exit 9\" TERM; sleep 600 & wait'; true";
foreach ([new Command($trapping), fn () => proc_close(proc_open($trapping, [], $pipes))] as $task) {
    $result = (new Job($task, timeout: 1, grace: 600, capture: true))->run();
    same([JobStatus::TimedOut, "cleaned up\n"], [$result->status, $result->output]);
    like('Timeout of 1 second exceeded*', $result->reason);
}

$result = (new Job(new Command('trap "" TERM; sleep 600 & echo $!; wait'), timeout: 1, grace: 0.3, capture: true))->run();
same(['Timeout of 1 second exceeded; killed after a grace of 0.3 seconds', null], [$result->reason, $result->exitCode]);
between(2, INF, (int) $result->output);
same(false, is_running((int) $result->output));

echo 'ok';
?>
--EXPECT--
ok
