--TEST--
kill() ends a run as its timeout would, also while its worker is busy in PHP, and it is not retried
--FILE--
<?php

require __DIR__ . '/../support/scheduler.php';

on_each_client(function ($scheduler, $store) {
    $worker = worker($store, <<<'PHP'
        $scheduler->task('a', function (Run $run) {
            register_shutdown_function(fn () => print 'cleaned up');
            note($run->id, getmypid());
            $run->payload === 'again' || sleep(60);
        }, [0], concurrency: 3)->task('busy', fn () => fgets(STDIN), fork: false)->onFinish(fn () => null)
        PHP);
    $scheduler->atMany('a', [1 => 1, 2, 3]);
    eventually(fn () => count(notes()) === 3);
    $pids = array_column(notes(), 1, 0);
    $scheduler->at('busy', 1, 0);
    eventually(fn () => $scheduler->running('busy'));

    same([0, 0, 0, 1], [$scheduler->kill('busy'), $scheduler->kill('other'), $scheduler->kill('a', 4), $scheduler->kill('a', 2)]);
    eventually(fn () => !is_running($pids[2]));
    same([true, true], [is_running($pids[1]), is_running($pids[3])]);
    $worker->tell();
    [$killed] = eventually(fn () => $scheduler->history('a'));
    same([2, 'Failed', [0, 2, 1]], [$killed['id'], $killed['status'], counts($scheduler, 'a')]);
    like('*killed*', $killed['reason']);
    like('*cleaned up', $killed['output']);

    // An entry that was set meanwhile stands, and its next run is not hit.
    $scheduler->at('a', 1, 0, 'again');
    same(2, $scheduler->kill('a'));
    eventually(fn () => total($scheduler, 'a') === 1 && counts($scheduler, 'a') === [0, 0, 2]);
    same([3, 4], [total($scheduler, 'a', 'Failed'), count(notes())]);
    $worker->kill();
});

echo 'ok';
?>
--EXPECT--
ok
