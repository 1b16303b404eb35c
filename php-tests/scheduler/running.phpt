--TEST--
running() shows a run's process and the end of its output, which the history keeps if its host dies
--FILE--
<?php

use mexti\Scheduler;

require __DIR__ . '/../support/scheduler.php';

on_each_store(function ($store) {
    $scheduler = new Scheduler($store);
    $worker = worker($store, <<<'PHP'
        $scheduler->task('a', function () {
            note(getmypid());
            echo str_repeat('x', 100_000), 'first';
            eventually(fn () => count(file(getenv('NOTES'))) === 2);
            echo ' second';
            sleep(60);
        }, [])->task('busy', fn () => sleep(60), [], fork: false)
        PHP, 1.5);
    $scheduler->at('a', 7, 5);
    [$pid] = eventually('notes');
    $scheduler->at('busy', 1, 0);
    eventually(fn () => $scheduler->running('busy'));
    $output = fn () => $scheduler->running('a')[0]['output'] ?? '';
    eventually(fn () => str_ends_with($output(), 'first'));
    note('go on');
    eventually(fn () => str_ends_with($output(), 'first second'));

    [$run, $busy] = $scheduler->running();
    same(['a', 7, 5.0, 1, gethostname(), $pid], [$run['task'], $run['id'], $run['due'], $run['attempt'], $run['host'], $run['pid']]);
    between(time() - 30, time() + 1, $run['startedAt']);
    same([32 << 10, $worker->pid, null], [strlen($run['output']), $busy['pid'], $busy['output']]);

    $worker->kill();
    $scheduler->task('a', 'time', [])->onFinish(fn ($run, $result) => note(strlen($result->output)))->start();
    [$lost] = work_until(fn () => $scheduler->history('a'));
    same(['The worker was lost', $run['output'], 32 << 10], [$lost['reason'], $lost['output'], notes()[2]]);
    finish($scheduler);
});

// No thread can reach a store in memory.
$scheduler = (new Scheduler('sqlite::memory:'))->task('a', fn () => printf('here') . sleep(60))->onFinish(fn () => null);
$scheduler->at('a', 1, 0);
$scheduler->start();
work_until(fn () => ($scheduler->running()[0]['output'] ?? '') === 'here');
same(1, $scheduler->kill('a'));
work_until(fn () => counts($scheduler, 'a') === [0, 0, 1]);
finish($scheduler);

echo 'ok';
?>
--EXPECT--
ok
