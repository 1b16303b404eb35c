--TEST--
complete() counts in a process that the run has forked, and a late rollback is recorded as the run ended
--FILE--
<?php

use mexti\CatchUp;
use mexti\GiveUp;
use mexti\Job;
use mexti\Run;
use mexti\Scheduler;

require __DIR__ . '/../support/sql.php';

on_each_database(function (Database $database, Scheduler $scheduler) {
    $in_child = fn (Run $run, $ending) => (new Job(function () use ($scheduler, $database, $run, $ending) {
        ($db = $database->pdo())->beginTransaction();
        $scheduler->through($db)->complete($run) && $db->$ending();
    }))->run();
    $handler = function (Run $run) use ($in_child) {
        $in_child($run, $run->id);
        $run->id === 'commit' && throw new RuntimeException('after the commit');
    };
    $modes = ['in worker' => ['fork' => false], 'forked' => [], 'reused' => ['reuse' => 10]];
    foreach ([...$modes, 'reserved' => null] as $task => $mode) {
        $scheduler->repeat($task, 'commit', new DateInterval('P1M'), time() - 5, catchUp: CatchUp::All);
        $scheduler->at($task, 'rollBack', time() - 1);
        $mode === null || $scheduler->task($task, $handler, [3600], ...$mode);
    }
    [$committed, $undone] = [$scheduler->reserve('reserved'), $scheduler->reserve('reserved')];
    array_map(fn ($it) => $in_child($it->run, $it->run->id), [$committed, $undone]);
    same([true, false], [$committed->release(0, 'after the commit'), $undone->complete()]);
    $scheduler->onFinish(fn () => null)->start();
    foreach ([...array_keys($modes), 'reserved'] as $task) {
        work_until(fn () => total($scheduler, $task) + total($scheduler, $task, 'Failed') === 2);
        $failures = array_map(fn ($id) => $scheduler->entry($task, $id)?->failures, ['commit', 'rollBack']);
        same([$task, [0, 1]], [$task, $failures]);
    }

    $db = $database->pdo();
    $scheduler->atMany('late', [1 => 1, 2]);
    $scheduler->task('late', function (Run $run) use ($scheduler, $db) {
        $run->id === 1 && $db->beginTransaction() && $scheduler->through($db)->complete($run) && throw new GiveUp('No card');
    }, [0], fork: false);
    work_until(fn () => total($scheduler, 'late') === 1 && counts($scheduler, 'late') === [1, 0, 0]);
    $db->rollBack();
    work_until(fn () => counts($scheduler, 'late') === [0, 0, 1]);
    like('*No card*', $scheduler->entry('late', 1)->lastError);
    same(1, total($scheduler, 'late', 'Failed'));
    finish($scheduler);
});

echo 'ok';
?>
--EXPECT--
ok
