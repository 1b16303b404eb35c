--TEST--
Keys of another kind, a wrong password and a full server are named, and a full server is still worked off
--FILE--
<?php

use mexti\Run;
use mexti\Scheduler;
use mexti\StoreException;
use mexti\Timer;

require __DIR__ . '/../support/scheduler.php';

$redis = new RedisServer();
$scheduler = new Scheduler($redis->url);
$redis->cli('SET', 'mexti:scheduler:{default:taken}:task', 'theirs');
throws(StoreException::class, '*: its keys hold other data', fn () => $scheduler->at('taken', 1, 1));
throws(StoreException::class, '*: its keys hold other data', fn () => $scheduler->forget('taken'));
same(['1', 'theirs'], [$redis->cli('DBSIZE'), $redis->cli('GET', 'mexti:scheduler:{default:taken}:task')]);

$scheduler->task('a', fn (Run $run) => $run->attempt === 1 && throw new Exception(), [0], fork: false);
$scheduler->onFinish(fn () => null)->start();
$scheduler->atMany('a', range(1, 150));
$redis->cli('CONFIG', 'SET', 'maxmemory', '1');
throws(StoreException::class, '*OOM *', fn () => $scheduler->at('a', 'more', 1));
work_until(fn () => total($scheduler, 'a') === 150);
finish($scheduler);
$redis->cli('CONFIG', 'SET', 'maxmemory', '0', 'requirepass', 'right');

$wrong = (new Scheduler("redis://:hunter2@127.0.0.1:$redis->port"))->task('a', 'time');
$error = throws(StoreException::class, '*password*', $wrong->start(...));
same([false, null], [str_contains($error->getMessage() . print_r($wrong, true), 'hunter2'), Timer::nextDelay()]);

echo 'ok';
?>
--EXPECT--
ok
