--TEST--
A slow run of a reused child is shown and can be killed, and the rest of its batch goes to others, also while the worker is busy
--FILE--
<?php

use mexti\Scheduler;

require __DIR__ . '/reuse.php';

on_each_store(function ($store) {
    $scheduler = new Scheduler($store);
    line_up($scheduler, array_fill(0, 60, null));
    $worker = worker($store, <<<'PHP'
        $scheduler->task('a', function (Run $run) use ($scheduler) {
            note($run->id, $run->attempt, getmypid());
            echo $run->id >= 39 ? "run $run->id" : '';
            $run->id === 40 && $scheduler->at('busy', 1, 0) . pause(60);
        }, [0], reuse: 1000)->task('busy', fn () => fgets(STDIN), fork: false)->onFinish(fn () => null)
        PHP);
    eventually(fn () => $scheduler->running('busy') && counts($scheduler, 'a')[0] === 19);
    eventually(fn () => ($scheduler->running('a')[0]['output'] ?? '') !== '');
    [$running] = $scheduler->running('a');
    same([40, notes()[40][2], 'run 40'], [$running['id'], $running['pid'], $running['output']]);

    same([0, 1], [$scheduler->kill('a', 39), $scheduler->kill('a', 40)]);
    eventually(fn () => !is_running($running['pid']));
    $worker->tell();
    eventually(fn () => counts($scheduler, 'a') === [0, 0, 1]);
    same([range(0, 59), array_fill(0, 60, 1), 59], [array_column(notes(), 0), array_column(notes(), 1), total($scheduler, 'a')]);
    $killed = array_column($scheduler->history('a', 100), null, 'id')[40];
    same(['Failed', 'The task was killed on request', 'run 40'], [$killed['status'], $killed['reason'], $killed['output']]);
    $worker->kill();
});

echo 'ok';
?>
--EXPECT--
ok
