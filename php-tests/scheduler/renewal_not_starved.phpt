--TEST--
A handler that calls the store without pause delays no renewal
--FILE--
<?php

use mexti\Scheduler;

require __DIR__ . '/../support/scheduler.php';

on_each_store(function ($store) {
    $scheduler = new Scheduler($store, lease: 1.5);
    $scheduler->task('long', fn () => pause(2.5), [])->task('chatty', function () use ($scheduler) {
        for ($end = clock() + 2.2; clock() < $end;) {
            $scheduler->at('other', 1, 2e9);
        }
    }, fork: false);
    $scheduler->at('long', 1, 0);
    $scheduler->start();
    work_until(fn () => $scheduler->running('long'));
    $scheduler->at('chatty', 1, 0);
    work_until(fn () => $scheduler->history('long'));
    same(['Completed', 1], [$scheduler->history('long')[0]['status'], total($scheduler, 'chatty')]);
    finish($scheduler);
});

echo 'ok';
?>
--EXPECT--
ok
