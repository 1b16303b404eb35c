--TEST--
A connection leaves a master that was replaced while it was alive, and passes over a silent sentinel
--FILE--
<?php

use mexti\Lock;

require __DIR__ . '/../support/bootstrap.php';
require __DIR__ . '/../support/SentinelServers.php';

$redis = new SentinelServers();
[$old, $new] = $redis->servers;
($held = Lock::redis($redis->url, 'held', 9))->acquire();
$redis->replicate();
$redis->failOver();
eventually(fn () => str_contains($redis->sentinels[1]->info('master0'), ":$new->port,"));
pause(1.1);
same(true, Lock::redis($redis->url, 'after')->acquire());
same('1', $new->cli('EXISTS', 'mexti:{after}:lease'));

$redis->sentinels[0]->process->signal(SIGSTOP);
same('1[0]', Script::start("echo Lock::redis('$redis->url', 'fresh')->acquire();")->result());

// With no sentinel left, the last master that they named is used.
array_map(fn ($sentinel) => $sentinel->process->kill(), $redis->sentinels);
pause(1.1);
same([true, true], [Lock::redis($redis->url, 'alone')->acquire(), $held->isHeld()]);
$held->release();
same('0', $new->cli('EXISTS', 'mexti:{held}:lease'));

echo 'ok';
?>
--EXPECT--
ok
