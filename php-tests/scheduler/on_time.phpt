--TEST--
Entries run when due and never before, the earliest first, with what they were given
--FILE--
<?php

use mexti\Job;
use mexti\Run;
use mexti\Scheduler;

require __DIR__ . '/../support/scheduler.php';

on_each_store(function ($store) {
    foreach (['forked' => true, 'direct' => false] as $task => $fork) {
        $scheduler = new Scheduler($store);
        $scheduler->task($task, function (Run $run) use ($fork) {
            Job::occurrence() == $run->due || throw new Exception('another occurrence');
            note($run->task, $run->id, $run->payload, $run->attempt, microtime(true) >= $run->due->format('U.u'));
        }, fork: $fork);
        $now = microtime(true);
        $scheduler->at($task, 'last', $now + 0.4, 3);
        $scheduler->at($task, '2', $now - 5, ['plan' => 'gold']);
        $scheduler->at($task, 'first', $now + 500, 1.0);
        $scheduler->at($task, 'cancelled', $now);
        $scheduler->at($task, 'put off', $now);
        $scheduler->move($task, 'first', $now - 9);
        $scheduler->move($task, 'put off', $now + 500);
        $scheduler->cancel($task, 'cancelled');
        $scheduler->onFinish(fn (Run $run) => $run->id === 'last' && $scheduler->stop())->run();

        $expected = [[$task, 'first', 1.0, 1, true], [$task, 2, ['plan' => 'gold'], 1, true], [$task, 'last', 3, 1, true]];
        same($expected, array_slice(notes(), -3));
        same([[1, 0, 0], 3, $fork ? 3 : 0], [counts($scheduler, $task), total($scheduler, $task), count($scheduler->history($task))]);
    }
});

echo 'ok';
?>
--EXPECT--
ok
