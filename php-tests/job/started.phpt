--TEST--
Started jobs report under each driver, and don't delay other timers
--FILE--
<?php

use mexti\{Job, JobResult, JobStatus, Timer};

require __DIR__ . '/../support/bootstrap.php';
require __DIR__ . '/../support/drivers.php';

foreach (driver_names() as $driver) {
    $log = [];
    $go = scratch($driver);
    // The task ends only once a timer has run, and the report is all that is left to wake the driver.
    $job = new Job(fn () => eventually(fn () => file_exists($go)) && exit(2));
    same($job, $job->onFinish(function (JobResult $result) use (&$log) {
        $log[] = $result->reason;
    }));
    $job->start();
    $job->start();
    Timer::after(20, fn () => touch($go));
    driver($driver)();
    same(['The previous run of this job is still going', 'The task exited with status 2'], $log);
}

// A run that has ended no longer counts as going, though it has not been reported.
$log = [];
$job->start();
eventually(fn () => $job->run()->status !== JobStatus::Skipped);
Timer::loop();
same(['The task exited with status 2'], $log);

Timer::onError(function ($e, $id) use (&$log) {
    $log = [$e->getMessage(), $id];
});
(new Job('time'))->onFinish(fn () => throw new Exception('handler'))->start();
Timer::loop();
same(['handler', 0], $log);

echo 'ok';
?>
--EXPECT--
ok
