--TEST--
10,000 runs leave no zombie and no descriptor
--FILE--
<?php

use mexti\{Job, JobResult, JobStatus, Lock, Timer};

require __DIR__ . '/../support/bootstrap.php';

$lock = Lock::file(scratch('lock'));
$descriptors = scandir('/proc/self/fd');
[$left, $completed] = [many(10_000), 0];
$jobs = [new Job('time', $lock, 600), new Job('time')];
foreach ($jobs as $job) {
    $job->onFinish(function (JobResult $result) use ($job, &$left, &$completed) {
        $completed += (int) ($result->status === JobStatus::Completed);
        --$left > 1 && $job->start();
    })->start();
}
Timer::loop();
$jobs[0]->run();
same([many(10_000), $descriptors], [$completed, scandir('/proc/self/fd')]);
same('', file_get_contents('/proc/thread-self/children'));

collect_globals();
echo 'ok';
?>
--EXPECT--
ok
