--TEST--
A call to a server that hangs throws within 5 s, and a claim whose answer was lost costs no attempt
--FILE--
<?php

use mexti\Run;
use mexti\Scheduler;
use mexti\StoreException;

require __DIR__ . '/../support/scheduler.php';

$redis = new RedisServer();
$scheduler = new Scheduler($redis->url);
$worker = worker($redis->url, '$scheduler->task("a", fn (Run $run) => note($run->attempt), [])');
$scheduler->at('a', 1, microtime(true) + 0.5);
pause(0.2);
$redis->process->signal(SIGSTOP);
between(0, 5.9, timed(fn () => throws(StoreException::class, '*did not answer in time', $scheduler->status(...))));
like('mexti: *did not answer in time*', $worker->line());
$redis->process->signal(SIGCONT);
eventually(fn () => total($scheduler, 'a') === 1);
same([1], notes());

echo 'ok';
?>
--EXPECT--
ok
