--TEST--
The script's own handling of children does not make a job hang
--EXTENSIONS--
pcntl
--FILE--
<?php

use mexti\{Job, JobStatus, Timer};

require __DIR__ . '/../support/bootstrap.php';

pcntl_async_signals(true);
$reap = function () {
    while (pcntl_wait($status, WNOHANG) > 0);
};
foreach ([$reap, SIG_IGN] as $handler) {
    pcntl_signal(SIGCHLD, $handler);
    same('The task exited with status 3', (new Job(fn () => exit(3)))->run()->reason);
    same(JobStatus::Failed, (new Job(fn () => posix_kill(getmypid(), SIGKILL)))->run()->status);
}

pcntl_signal(SIGCHLD, SIG_DFL);
(new Job('time'))->onFinish(function ($result) use (&$status) {
    $status = $result->status;
})->start();
between(2, INF, pcntl_wait($status));
Timer::loop();
same(JobStatus::Completed, $status);

echo 'ok';
?>
--EXPECT--
ok
