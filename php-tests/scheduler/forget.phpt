--TEST--
forget() leaves nothing of a task, and a run that is under way still keeps its id from overlapping
--FILE--
<?php

use mexti\Run;
use mexti\Scheduler;

require __DIR__ . '/../support/scheduler.php';

on_each_store(function ($store, $redis) {
    $scheduler = new Scheduler($store);
    $scheduler->task('a', function (Run $run) {
        note($run->payload);
        $run->payload === 'slow' ? eventually(fn () => file_exists(scratch('go'))) : exit(1);
    }, [], concurrency: 2)->onFinish(fn () => null)->start();
    $scheduler->atMany('a', array_fill(10, 6000, 2e9));
    $scheduler->atMany('a', [[0, 'fails'], [1, 'slow']]);
    work_until(fn () => count(notes()) === 2 && counts($scheduler, 'a') === [6000, 1, 1]);

    $scheduler->forget('a');
    same([[], null, null], [$scheduler->history(), $scheduler->dueAt('a', 1), $scheduler->dueAt('a', 10)]);
    $scheduler->at('a', 1, 0, 'again');
    work_for(0.3);
    same(2, count(notes()));
    touch(scratch('go'));
    work_until(fn () => count(notes()) === 3);
    finish($scheduler);
    unlink(scratch('go'));

    $scheduler->pause('a');
    $scheduler->forget('a');
    $tables = implode(' + ', array_map(fn ($table) => "(SELECT count(*) FROM mexti_$table)", ['tasks', 'entries', 'leases', 'workers', 'history']));
    // The charts of the whole namespace stay.
    $left = $redis?->cli('KEYS', '*') ?? sql_in($store, "SELECT $tables");
    same([[], $redis ? 'mexti:scheduler:{default:}:counts' : '0'], [$scheduler->status(), $left]);
});

echo 'ok';
?>
--EXPECT--
ok
