--TEST--
A worker starts, and starts again with another schedule, on a server at maxmemory, with or without TIME
--FILE--
<?php

use mexti\Scheduler;
use mexti\StoreException;

require __DIR__ . '/../support/scheduler.php';

$tasks = fn ($expression) => "\$scheduler->cron('tick', '$expression', fn () => note('$expression'));" . <<<'PHP'
    $scheduler->task('a', fn (Run $run) => $run->attempt === 1 && throw new Exception(), [0], maxRunning: 1, perSecond: 99);
    $scheduler->task('slow', fn () => printf("working\n") && usleep(1_300_000))->onFinish(fn () => null)
    PHP;

foreach (['+time', '-time'] as $right) {
    begin_on($right);
    $redis = new RedisServer();
    $client = new Scheduler($redis->url);
    $client->atMany('a', [1, 2, 3]);
    $client->at('slow', 1, 1);
    same(['OK', 'OK'], [$redis->cli('ACL', 'SETUSER', 'default', $right), $redis->cli('CONFIG', 'SET', 'maxmemory', 1)]);
    foreach (['* * * * * *', '*/1 * * * * *'] as $expression) {
        $worker = worker($redis->url, $tasks($expression), 1);
        eventually(fn () => in_array($expression, notes()) && total($client, 'a') === 3 && total($client, 'slow') === 1);
        same([1, 1, 1], array_column($client->status(), 'workers'));
        $worker->signal(SIGTERM);
        same("returned\n[0]", $worker->result());
    }
    same([3, 0], [total($client, 'a', 'Failed'), total($client, 'slow', 'Failed')]);
    throws(StoreException::class, '*OOM *', fn () => $client->push('a'));
}

echo 'ok';
?>
--EXPECT--
ok
