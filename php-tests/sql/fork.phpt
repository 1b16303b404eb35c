--TEST--
A forked child connects for itself, and leaves its parent's connection alone
--FILE--
<?php

use mexti\Scheduler;

require __DIR__ . '/../support/sql.php';

same(1, count(glob('/proc/self/task/*')));
on_each_database(function (Database $database, Scheduler $scheduler) {
    // A client needs no thread.
    eventually(fn () => count(glob('/proc/self/task/*')) === 1);
    same("[0]", process($database->url, '
        $scheduler->at("end", "parent", 100);
        for ($child = 0; $child < 4; $child++) {
            if (pcntl_fork() === 0) {
                for ($i = 0; $i < 20 * $child; $i++) {
                    $scheduler->at("end", "$child-$i", $time = 1000 * $child + $i);
                    same($time, $scheduler->dueAt("end", "$child-$i")->getTimestamp());
                }
                exit;
            }
        }
        while (pcntl_wait($status, WNOHANG) >= 0) {
            same([0, 100], [$status, $scheduler->dueAt("end", "parent")->getTimestamp()]);
        }')->result());
    same([121, 0, 0], counts($scheduler, 'end'));

    // With so short a lease, the worker's other threads are often in a call when it forks.
    $scheduler->atMany('first', array_fill(1, many(40), 0));
    $worker = worker($database->url, '$scheduler
        ->task("first", fn (Run $run) => $scheduler->at("second", $run->id, 0), [0, 0, 0], concurrency: 4)
        ->task("second", fn (Run $run) => note($run->id), fork: false)', lease: 0.9);
    eventually(fn () => count(array_unique(notes())) === many(40), 60);
    foreach (array_diff(scandir("/proc/$worker->pid/task"), ['.', '..', $worker->pid]) as $thread) {
        // All signals are blocked, but those that can't be.
        like('*SigBlk:	fffffffe7ffbfeff*', @file_get_contents("/proc/$worker->pid/task/$thread/status") ?: 'SigBlk:	fffffffe7ffbfeff');
    }
    $worker->kill();
});
echo "ok\n";
?>
--EXPECT--
ok
