--TEST--
A worker that starts on a Redis at maxmemory runs the entries, which frees memory
--FILE--
<?php

use mexti\Scheduler;

require __DIR__ . '/../support/scheduler.php';

$redis = new RedisServer();
$scheduler = new Scheduler($redis->url);
$scheduler->atMany('a', array_fill(1, 500, [0, str_repeat('x', 1000)]));
$scheduler->at('forked', 1, 0);
$redis->cli('CONFIG', 'SET', 'maxmemory', '1');
$scheduler->task('a', fn () => null, fork: false)->task('forked', fn () => printf('long') . pause(1.6));
$scheduler->cron('new', '* * * * * *', fn () => null)->start();
work_until(fn () => total($scheduler, 'a') === 500 && total($scheduler, 'forked') === 1 && total($scheduler, 'new') > 0);
finish($scheduler);

echo 'ok';
?>
--EXPECT--
ok
