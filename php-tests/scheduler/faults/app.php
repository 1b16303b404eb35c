<?php

/** The tasks of the fault test, for its workers and for the health check. */

use mexti\CatchUp;
use mexti\Run;
use mexti\Scheduler;

require_once __DIR__ . '/handler.php';

[$scheduler, $worker] = [new Scheduler(getenv('STORE'), lease: LEASE), getmypid()];
[$handler, $delays] = [fn (Run $run) => handle($run, $scheduler, $worker), array_fill(0, 100, 0.02)];

return $scheduler
    ->task('forked', $handler, $delays, concurrency: 4)
    ->task('direct', $handler, $delays, fork: false)
    ->task('follow', $handler, $delays, fork: false)
    ->task('reused', $handler, $delays, timeout: 1, concurrency: 2, reuse: 20)
    ->task('few', $handler, $delays, concurrency: 4, maxRunning: MAX_RUNNING)
    ->task('paced', $handler, $delays, perSecond: PER_SECOND)
    ->task('series', $handler, $delays, concurrency: 2)
    ->cron('cron', '* * * * * *', $handler, retryDelays: $delays, catchUp: CatchUp::All);
