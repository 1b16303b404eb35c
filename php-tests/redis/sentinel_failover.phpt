--TEST--
Leases and jobs outlive the death of a master, which comes back as a replica
--FILE--
<?php

use mexti\Lock;

require __DIR__ . '/../support/bootstrap.php';
require __DIR__ . '/../support/SentinelServers.php';

$redis = new SentinelServers();
[$old, $new] = $redis->servers;
// Both sentinels must know each other to elect a leader.
foreach ($redis->sentinels as $sentinel) {
    eventually(fn () => str_contains($sentinel->info('master0'), 'slaves=1,sentinels=2'));
}
($lock = Lock::redis("$redis->url/2", 'held', 20))->acquire();
$job = Script::start(<<<PHP
    echo (new Job(fn () => [print("in\\n"), fgets(STDIN)], Lock::redis('$redis->url/2', 'job', 20)))->run()->status->name;
    PHP);
same('in', $job->line());
$redis->replicate();
$old->process->kill();

// The new master has the leases, and their renewals reach it.
eventually(fn () => $redis->master() === $new);
foreach (['held', 'job'] as $name) {
    same(false, Lock::redis("$redis->url/2", $name)->acquire());
    eventually(fn () => $new->cli('-n', 2, 'PTTL', "mexti:{{$name}}:lease") > 18_000);
}

// For some seconds the old one believes that it is a master, with no data.
$old->start();
same([true, false], [$lock->isHeld(), Lock::redis("$redis->url/2", 'held')->acquire()]);
same('OK', substr($old->cli('REPLICAOF', '127.0.0.1', $new->port), 0, 2));
same([null, 'Completed[0]'], [$job->tell(), $job->result()]);
[$token] = [$lock->token(), $lock->release()];
same([true, true], [$lock->acquire(), $lock->token() > $token]);

echo 'ok';
?>
--EXPECT--
ok
