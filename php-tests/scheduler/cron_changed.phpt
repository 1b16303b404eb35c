--TEST--
A changed expression holds from the start of a worker that has it, also for workers that have the old one
--FILE--
<?php

use mexti\Run;
use mexti\Scheduler;

require __DIR__ . '/../support/scheduler.php';

on_each_store(function ($store) {
    $start = function ($name, $expression) use ($store) {
        $scheduler = (new Scheduler($store))->cron('job', $expression, fn (Run $run) => note($name, $run->due->getTimestamp()));
        $scheduler->start();
        return $scheduler;
    };
    $old = $start('old', '@yearly');
    $began = time();
    $new = worker($store, '$scheduler->cron("job", "* * * * * *", "time"); $scheduler->start(); exit(printf("ready\n") . fgets(STDIN))');
    work_until(fn () => count(notes()) === 2);
    same(['old', 'old'], array_column(notes(), 0));
    between($began + 1, INF, notes()[0][1]);
    finish($old);
    $new->kill();

    $yearly = $start('yearly', '@yearly');
    same((float) mktime(0, 0, 0, 1, 1, date('Y') + 1), $yearly->status()['job']['next']);
    $yearly->forget('job');
    work_until(fn () => isset($yearly->status()['job']['next']));

    // It may become an ordinary task, too.
    $plain = (new Scheduler($store))->task('job', fn (Run $run) => note('plain', $run->id));
    $plain->start();
    same([[0, 0, 0], false], [counts($plain, 'job'), $plain->trigger('job')]);
    $plain->at('job', 5, 0);
    work_until(fn () => total($plain, 'job') === 1);
    same([['plain', 5]], array_slice(notes(), -1));
    $yearly->stop();
    finish($plain);
});

echo 'ok';
?>
--EXPECT--
ok
