<?php

/** What the tests of reused children include. */

use mexti\JobResult;
use mexti\Run;
use mexti\Scheduler;

require_once __DIR__ . '/../support/scheduler.php';

/** Sets entries that are due in the order of their ids, with these payloads. */
function line_up(Scheduler $scheduler, array $payloads)
{
    foreach ($payloads as $id => $payload) {
        $scheduler->at('a', $id, $id + 1, $payload);
    }
}

/**
 * Runs entries with these payloads in reused children, each once, and gives their results by id. Quick runs
 * with the ids below 100 come first, so that the others meet in one batch.
 */
function results_of($store, array $payloads, callable $handler, ...$options)
{
    [$scheduler, $results] = [new Scheduler($store), []];
    $scheduler->forget('a');
    line_up($scheduler, array_fill(0, 30, null) + $payloads);
    $warming = fn (Run $run) => $run->id < 100 ? null : $handler($run);
    $scheduler->task('a', $warming, ...$options + ['retryDelays' => [], 'reuse' => 1000]);
    $scheduler->onFinish(function (Run $run, JobResult $result) use (&$results) {
        same(false, isset($results[$run->id]));
        $results[$run->id] = $result;
    })->start();
    work_until(function () use (&$results, $payloads) {
        return count($results) === 30 + count($payloads);
    }, 60);
    finish($scheduler);
    ksort($results);
    return array_intersect_key($results, $payloads);
}

/** Zombies too. */
function children_of($pid)
{
    $lists = array_map(fn ($file) => (string) @file_get_contents($file), glob("/proc/$pid/task/*/children"));
    return array_map('intval', preg_split('/ /', implode($lists), flags: PREG_SPLIT_NO_EMPTY));
}
