--TEST--
On a timeout a job is TimedOut, its lock is free, and nothing that it spawned is left
--FILE--
<?php

use mexti\{Deadline, Job, JobStatus, Lock};

require __DIR__ . '/../support/bootstrap.php';

$lock = Lock::file(scratch('lock'));
$spawn = fn () => file_put_contents(scratch('pids'), shell_exec(
    'for how in "" setsid "timeout 600"; do $how sleep 600 >/dev/null 2>&1 & echo $!; done'
));
$silent = stream_socket_server('tcp://127.0.0.1:0');
$cases = [
    ['Timeout of 2 seconds exceeded in *timeout.php:*', fn () => sleep(600)],
    ['Timeout of 2 seconds exceeded in *', fn () => [Deadline::set(600), Deadline::clear(), sleep(600)]],
    ['Timeout of 2 seconds exceeded; killed after a grace of 1 second', fn () => fread(
        stream_socket_client('tcp://' . stream_socket_get_name($silent, false)),
        1
    )],
];
foreach ($cases as [$reason, $hang]) {
    $result = (new Job(fn () => [$spawn(), $hang()], $lock, timeout: 2, grace: 1))->run();
    same(JobStatus::TimedOut, $result->status);
    like($reason, $result->reason);
    between(2, 40, $result->seconds);
    same([false, false, false], array_map('is_running', file(scratch('pids'), FILE_IGNORE_NEW_LINES)));
    same([true, null], [$lock->acquire(), $lock->release()]);
}

echo 'ok';
?>
--EXPECT--
ok
