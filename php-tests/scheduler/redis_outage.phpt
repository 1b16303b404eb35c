--TEST--
A worker outlives an outage and logs it once, its run is killed meanwhile, and other calls throw
--FILE--
<?php

use mexti\Scheduler;
use mexti\StoreException;

require __DIR__ . '/../support/scheduler.php';

$redis = new RedisServer('--appendonly', 'yes', '--appendfsync', 'always');
$scheduler = new Scheduler($redis->url);
$redis->process->kill();
$worker = process($redis->url, <<<'PHP'
    $scheduler->task('a', fn (Run $run) => note(getmypid()) . ($run->attempt === 1 && sleep(60)), [0]);
    $scheduler->task('b', 'time')->onFinish(fn () => null)->run();
    PHP, 1);
$complaint = "mexti: Cannot use the store 127.0.0.1:$redis->port: *. The worker goes on when the store is back";
like($complaint, $worker->line());
throws(StoreException::class, "Cannot use the store 127.0.0.1:$redis->port: Connection refused", fn () => $scheduler->at('a', 1, 0));
pause(0.5);

$redis->start();
$scheduler->at('a', 1, 0);
[$pid] = eventually('notes');
pause(0.5);
$redis->process->kill();
eventually(fn () => !is_running($pid));
pause(0.5);
$redis->start();
eventually(fn () => total($scheduler, 'a') === 1);
like('The lease could not be renewed*', $scheduler->history()[1]['reason']);

// A store that has lost everything is told of the tasks again.
$redis->cli('FLUSHALL');
eventually(fn () => array_column($scheduler->status(), 'workers') === [1, 1]);
$worker->signal(SIGTERM);
like($complaint, $worker->line());
same('[0]', $worker->result());

echo 'ok';
?>
--EXPECT--
ok
