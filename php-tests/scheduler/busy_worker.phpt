--TEST--
A lease is renewed while the worker is busy in PHP, and the rest of its batch is handed back
--FILE--
<?php

use mexti\Run;
use mexti\Scheduler;

require __DIR__ . '/../support/scheduler.php';

on_each_store(function ($store) {
    $scheduler = new Scheduler($store, lease: 1);
    $scheduler->atMany('a', [1 => 1, 2, 3, 4]);
    $worker = process($store, <<<'PHP'
        $scheduler->task('a', function (Run $run) {
            note('busy', $run->id);
            $run->id === 2 && fgets(STDIN);
        }, fork: false)->run();
        PHP, 1);
    eventually(fn () => count(notes()) === 2);
    $scheduler->task('a', fn (Run $run) => note('other', $run->id, $run->attempt), fork: false)->start();
    work_until(fn () => total($scheduler, 'a') === 3);
    work_for(1.5);
    same([[0, 1, 0], 2], [counts($scheduler, 'a'), $scheduler->status()['a']['workers']]);
    $worker->tell();
    work_until(fn () => total($scheduler, 'a') === 4);
    same([[['busy', 1], ['busy', 2], ['other', 3, 1], ['other', 4, 1]], []], [notes(), $scheduler->history()]);
    finish($scheduler);
});

echo 'ok';
?>
--EXPECT--
ok
