--TEST--
trigger() runs a cron task once more and shifts no occurrence; during a run it waits, and several merge
--FILE--
<?php

use mexti\Run;
use mexti\Scheduler;

require __DIR__ . '/../support/scheduler.php';

on_each_store(function ($store) {
    [$scheduler, $client] = [new Scheduler($store), new Scheduler($store)];
    $client->at('plain', 1, 2e9);
    same([false, false], [$client->trigger('yearly'), $client->trigger('plain')]);
    $scheduler->cron('yearly', '@yearly', fn (Run $run) => note($run->due->getTimestamp()) . eventually(fn () => file_exists(scratch('go'))));
    $began = time();
    same([true, true], [$scheduler->trigger('yearly'), $client->trigger('yearly')]);
    $scheduler->start();
    between($began, time() + 1, work_until('notes')[0]);
    same([true, true, true], [$client->trigger('yearly'), $client->trigger('yearly'), $client->trigger('yearly')]);
    work_for(0.2);
    same(1, count(notes()));
    touch(scratch('go'));
    work_until(fn () => total($scheduler, 'yearly') === 2);
    work_for(0.2);
    same([2, (float) mktime(0, 0, 0, 1, 1, date('Y') + 1)], [count(notes()), $client->status()['yearly']['next']]);
    finish($scheduler);
    unlink(scratch('go'));
});

echo 'ok';
?>
--EXPECT--
ok
