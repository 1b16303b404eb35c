<?php

/** Bills and ends orders: worker.php forked|reused|direct */

use mexti\Run;
use mexti\Scheduler;

require __DIR__ . '/shared.php';

$mode = ['forked' => ['concurrency' => 3], 'reused' => ['reuse' => 50], 'direct' => ['fork' => false]][$argv[1]];
[$scheduler, $worker, $delays] = [new Scheduler(getenv('STORE'), lease: 1), getmypid(), array_fill(0, 200, 0.05)];
$handler = fn ($method) => function (Run $run) use ($scheduler, $worker, $method) {
    MortalPdo::$odds = getmypid() === $worker ? 0 : 100;
    open_shop($scheduler)->$method($run);
};
$scheduler
    ->task('end-order', $handler('endOrder'), $delays, ...$mode)
    ->task('bill', $handler('bill'), $delays, ...$mode)
    ->onFinish(fn () => null)
    ->run();
