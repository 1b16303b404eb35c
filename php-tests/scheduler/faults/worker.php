<?php

/** A worker of the fault test: worker.php INDEX. The first writes its failures to a log that nobody reads. */

use mexti\JobResult;
use mexti\Run;

$scheduler = require __DIR__ . '/app.php';

$argv[1] && $scheduler->onFinish(function (Run $run, JobResult $result) {
    $ending = ['status' => $result->status->name, 'reason' => substr("$result->reason", 0, 80)];
    try {
        $run->task === 'reused' && record('finish', facts($run, getmypid()) + $ending + ['output' => $result->output]);
    } catch (RuntimeException) {
        // The worker has no descriptor to spare.
    }
});
$scheduler->run();
