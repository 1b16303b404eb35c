--TEST--
Each kind of failure is retried after its delay with the same due time and a higher token, and then kept
--FILE--
<?php

use mexti\JobResult;
use mexti\JobStatus;
use mexti\Run;
use mexti\Scheduler;

require __DIR__ . '/../support/scheduler.php';

on_each_store(function ($store) {
    $scheduler = new Scheduler($store);
    $fails = fn ($how) => function (Run $run) use ($how) {
        note($run->task, $run->attempt, $run->due->getTimestamp(), $run->token, microtime(true));
        $run->payload === 'mended' || $how();
    };
    $scheduler->task('throws', $fails(fn () => throw new LogicException('no')), [0.2, 0]);
    $scheduler->task('direct', $fails(fn () => throw new LogicException('no')), [0.2, 0], fork: false);
    $scheduler->task('exits', $fails(fn () => exit(3)), [0.2, 0]);
    $scheduler->task('hangs', $fails(fn () => sleep(9)), [0.2, 0], timeout: 0.3);
    $results = [];
    $scheduler->onFinish(function (Run $run, JobResult $result) use (&$results) {
        $results[$run->task] = $result;
    })->start();
    $reasons = ['throws' => 'Uncaught LogicException: no in *', 'direct' => 'Uncaught LogicException: no in *', 'exits' => '*status 3', 'hangs' => '*'];
    array_map(fn ($task) => $scheduler->at($task, 1, 1000), array_keys($reasons));
    work_until(fn () => array_sum(array_column($scheduler->status(), 'failed')) === 4);

    foreach ($reasons as $task => $reason) {
        [$first, $second, $third] = $runs = array_values(array_filter(notes(), fn ($note) => $note[0] === $task));
        same([[1, 2, 3], [1000, 1000, 1000]], [array_column($runs, 1), array_column($runs, 2)]);
        same(true, $first[3] < $second[3] && $second[3] < $third[3]);
        between(0.2, 10, $second[4] - $first[4]);
        same([[0, 0, 1], null], [counts($scheduler, $task), $scheduler->dueAt($task, 1)]);
        same($task === 'hangs' ? JobStatus::TimedOut : JobStatus::Failed, $results[$task]->status);
        same([3, 1000], [total($scheduler, $task, $results[$task]->status->name), $results[$task]->occurrence->getTimestamp()]);
        like($reason, $scheduler->history($task)[0]['reason']);
    }
    like('LogicException: no in *Stack trace:*', $results['direct']->trace);

    // Each of these starts the attempts anew.
    file_put_contents(scratch('notes'), '');
    same([1, 0], [$scheduler->retryFailed('direct'), $scheduler->retryFailed('unknown')]);
    same([true, true], [$scheduler->move('exits', 1, 2000), $scheduler->cancel('hangs', 1)]);
    $scheduler->at('throws', 1, 3000, 'mended');
    work_until(fn () => count(notes()) === 7 && array_sum(array_column($scheduler->status(), 'failed')) === 2);
    $firsts = array_column(array_filter(notes(), fn ($note) => $note[1] === 1), 2, 0);
    ksort($firsts);
    same(['direct' => 1000, 'exits' => 2000, 'throws' => 3000], $firsts);
    finish($scheduler);
});

echo 'ok';
?>
--EXPECT--
ok
