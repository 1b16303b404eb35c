--TEST--
A run shows its output while it lasts, can be killed, and keeps its address
--FILE--
<?php

use mexti\Command;
use mexti\Scheduler;

require __DIR__ . '/dashboard.php';

on_each_store(function ($store) {
    $scheduler = (new Scheduler($store))->onFinish(fn () => null);
    $scheduler->cron('export', '0 0 1 1 * ', new Command('echo part one; sleep 100'))->start();
    $page = reader($scheduler);
    work_until(fn () => str_contains($page->open('/task?task=export')->html, 'Trigger…'));
    $page->sees('Nothing is running.')->click('Trigger…')->click('Run it now')->sees('Triggered.', 'said');
    work_until(fn () => $scheduler->running());
    $page->reload()->click('Watch it run')->sees('Running');
    work_until(fn () => str_contains($page->reload()->html, 'part one'));

    $address = $page->uri;
    $question = clone $page->click('Kill…')->sees('Kill this run of export?');
    $page->click('Kill the run')->sees('The run was told to end', 'said');
    work_until(fn () => $scheduler->history('export'));
    $page->open($address)->sees('Failed', 'heading')->sees('killed', 'reason')->sees('part one', 'output');

    // The old question must not reach a later run.
    $scheduler->trigger('export');
    work_until(fn () => $scheduler->running());
    $question->click('Kill the run')->sees('Nothing was killed, since the run had ended meanwhile.');
    same(1, $scheduler->kill('export'));
    finish($scheduler);
    same(404, $page->open('/run?task=export&due=1&attempt=1&at=1')->sees('history has no record of it')->status);
});

echo 'ok';
?>
--EXPECT--
ok
