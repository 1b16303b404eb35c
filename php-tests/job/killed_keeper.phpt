--TEST--
A keeper that is killed takes its task along, and one that is stopped still keeps the time
--FILE--
<?php

use mexti\{Job, JobStatus, Lock, Timer};

require __DIR__ . '/../support/bootstrap.php';

$pids = scratch('pids');
$task = fn () => exec('echo ' . posix_getppid() . ' ' . getmypid() . " \$\$ > $pids.new; mv $pids.new $pids; exec sleep 600");
$cases = [
    [SIGKILL, null, 'The process that kept the run was ended by signal 9 (SIGKILL), and took the task with it'],
    [SIGSTOP, 3, 'Timeout of 3 seconds exceeded in *'],
];
foreach ($cases as [$signal, $timeout, $reason]) {
    (new Job($task, Lock::file(scratch('lock')), $timeout))->onFinish(function ($ended) use (&$result) {
        $result = $ended;
    })->start();
    eventually(fn () => file_exists($pids));
    [$keeper, $child, $command] = array_map('intval', explode(' ', file_get_contents($pids)));
    same([true, "mexti-keeper\n"], [unlink($pids), file_get_contents("/proc/$keeper/comm")]);
    posix_kill($keeper, $signal);
    eventually(fn () => !is_running($child) && !is_running($command));
    Timer::loop();
    like($reason, $result->reason);
}

echo 'ok';
?>
--EXPECT--
ok
