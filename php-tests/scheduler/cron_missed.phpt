--TEST--
Occurrences that catchUp drops leave one row, one line and a count, and those of a pause leave none
--FILE--
<?php

use mexti\Timer;

require __DIR__ . '/../support/scheduler.php';

$scheduler = frozen();
$finished = 0;
$scheduler->cron('a', '*/10 * * * *', 'is_object')->onFinish(function () use (&$finished) {
    $finished++;
});
Timer::advance(0);
$scheduler->stop();
Timer::advance(45 * 60);
$scheduler->start();
Timer::advance(0);
$rows = array_column($scheduler->history(), 'reason', 'status');
like('3 occurrences were missed, from *12:10:00 UTC to *12:30:00 UTC', $rows['Skipped']);
same([2, 3, 0, 1], [count($scheduler->history()), $scheduler->status()['a']['missed'], total($scheduler, 'a', 'Skipped'), $finished]);

$scheduler->pause('a');
Timer::advance(3600);
$scheduler->resume('a');
Timer::advance(0);
same(3, $scheduler->status()['a']['missed']);
finish($scheduler);
Timer::unfreeze();

$store = 'sqlite:' . scratch('tasks.db');
$code = '$scheduler->cron("b", "* * * * * *", fn () => null)';
worker($store, $code, 0.5)->kill();
pause(3.1);
like('mexti: the task b: * occurrence* missed, *', process($store, "{$code}->run();", 0.5)->line());

echo 'ok';
?>
--EXPECT--
ok
