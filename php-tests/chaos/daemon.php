<?php

/**
 * Starts runs under one lock for as long as it lives: daemon.php LOCK LOG SEED
 * Every process of a run keeps writing the run's token to the log, so the log shows any overlap.
 */

use mexti\Command;
use mexti\Job;
use mexti\Lock;
use mexti\Timer;

[, $where, $log, $seed] = $argv;
$lock = str_starts_with($where, 'redis:') ? Lock::redis($where, 'chaos', 1.0) : Lock::file($where);
mt_srand((int) $seed);

$task = function ($kind, $beats) use ($lock, $log) {
    $token = $lock->token() ?? exit(1);
    file_put_contents($log, "$token $kind " . getmypid() . ' ' . posix_getppid() . "\n", FILE_APPEND);
    $shell = fn ($count) => "i=0; while test \$((i += 1)) -le $count; do echo $token >> $log; sleep 0.01; done";
    $beat = function ($count) use ($token, $log) {
        for ($i = 0; $i < $count; $i++, usleep(10_000)) {
            file_put_contents($log, "$token\n", FILE_APPEND);
        }
    };
    match ($kind) {
        'works' => $beat($beats),
        'throws' => [$beat($beats), throw new Exception()],
        'execs' => function_exists('pcntl_exec') && pcntl_exec('/bin/sh', ['-c', $shell($beats)]),
        'spawns' => shell_exec("({$shell($beats)}) & {$shell($beats)}; wait"),
        'nests' => (new Job(new Command($shell($beats))))->run(),
        'hangs' => $beat(PHP_INT_MAX),
        'hangs-in-shell' => shell_exec("trap '' TERM; ({$shell(1_000_000)}) & wait"),
    };
};

$kinds = ['works', 'throws', 'execs', 'spawns', 'nests', 'hangs', 'hangs-in-shell'];
$start = function () use (&$start, $task, $kinds, $lock) {
    [$kind, $beats] = [$kinds[array_rand($kinds)], mt_rand(1, 25)];
    (new Job(fn () => $task($kind, $beats), $lock, timeout: 0.5, grace: 0.1))
        ->onFinish(fn () => Timer::after(mt_rand(1, 40), $start))
        ->start();
};
$start();
Timer::loop();
