--TEST--
A reused child outlives its leases while it is idle, and dies with the lease of its run
--FILE--
<?php

use mexti\Scheduler;

require __DIR__ . '/reuse.php';

$scheduler = new Scheduler($store = 'sqlite:' . scratch('db'));
$worker = worker($store, '$scheduler->task("a", fn ($run) => note(getmypid()) . pause($run->payload), reuse: 9)->onFinish(fn () => null)', 1.5);
$scheduler->at('a', 1, 0, 0);
eventually(fn () => total($scheduler, 'a') === 1);
pause(1.7);
$scheduler->at('a', 2, 0, 60);
eventually(fn () => count(notes()) === 2);
pause(1.7);
same([notes()[0], true], [notes()[1], is_running(notes()[0])]);
$worker->signal(SIGSTOP);
eventually(fn () => !is_running(notes()[0]));
$worker->kill();

echo 'ok';
?>
--EXPECT--
ok
