--TEST--
The calls to start, check in and look don't grow with a worker's tasks, and a short run costs two
--FILE--
<?php

use mexti\Scheduler;

require __DIR__ . '/../support/scheduler.php';

$redis = new RedisServer();
$scheduler = new Scheduler($redis->url);
$proxy = new Script([PHP_BINARY, '-n', __DIR__ . '/../support/proxy.php', "$redis->port"]);
$url = 'redis://127.0.0.1:' . $proxy->line();
$proxy->tell('0.05');
$proxy->line();

// A call for each task would take 25 s.
$tasks = 'foreach (range(1, 250) as $i) $scheduler->task("t$i", "is_object")->cron("c$i", "@yearly", "is_object")';
between(0, 12, timed(function () use ($url, $tasks, &$worker) {
    $worker = worker($url, $tasks);
}));
$scheduler->at('t250', 1, 0);
eventually(fn () => total($scheduler, 't250') === 1, 10);
same(array_fill(0, 500, 1), array_column($scheduler->status(), 'workers'));
$worker->kill();

$worker = worker($redis->url, '$scheduler->task("short", fn () => printf("text") . note(1))', 300);
$run = function ($count) use ($scheduler) {
    $scheduler->atMany('short', array_fill(1, $count, 0));
    eventually(fn () => count(notes()) >= $count);
    pause(0.3);
};
$run(1);
file_put_contents(scratch('notes'), '');
$redis->cli('CONFIG', 'RESETSTAT');
$run(20);
between(41, 50, (int) substr($redis->info('cmdstat_evalsha'), strlen('calls=')));

echo 'ok';
?>
--EXPECT--
ok
