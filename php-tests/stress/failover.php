<?php

/** Measures what a Sentinel failover does to locks. docs/reference/redis.md has the results. */

use mexti\Lock;
use mexti\LockException;

require __DIR__ . '/../support/bootstrap.php';
require __DIR__ . '/../support/SentinelServers.php';

function is_answered(Lock $lock): bool
{
    try {
        $lock->acquire();
        return true;
    } catch (LockException) {
        return false;
    }
}

$failovers = [
    'The master dies, and its replica is up to date' => function (SentinelServers $redis, Lock $lock): void {
        $lock->acquire();
        $redis->replicate();
        $redis->servers[0]->process->kill();
    },
    'The master dies before its replica has the lease' => function (SentinelServers $redis, Lock $lock): void {
        $redis->servers[0]->cli('ACL', 'SETUSER', 'default', '-psync', '-sync');
        $redis->servers[0]->cli('CLIENT', 'KILL', 'TYPE', 'replica');
        $lock->acquire();
        $redis->servers[0]->process->kill();
    },
    'The master is replaced while alive, and the lock is taken at that moment' =>
        function (SentinelServers $redis, Lock $lock): void {
            $lock->holder();
            $redis->sentinels[0]->cli('SENTINEL', 'FAILOVER', 'main');
            eventually(fn (): bool => $redis->servers[1]->info('role') === 'master');
            $lock->acquire();
        },
];
foreach ($failovers as $name => $failOver) {
    $redis = new SentinelServers();
    foreach ($redis->sentinels as $sentinel) {
        eventually(fn (): bool => str_contains($sentinel->info('master0'), 'slaves=1,sentinels=2'));
    }
    [$first, $second] = [Lock::redis($redis->url, 'a'), Lock::redis($redis->url, 'a')];
    $failOver($redis, $first);
    [$began, $token, $longest, $overlap] = [clock(), $first->token(), 0.0, 0.0];
    while (clock() < $began + 13) {
        $longest = max($longest, timed(fn (): bool => eventually(fn (): bool => is_answered($second), 60)));
        $overlap += timed(fn (): bool => eventually(fn (): bool => !$first->isHeld() || !$second->isHeld(), 60));
        pause(0.01);
    }
    printf("%s:\n  no answer for %.1f s, two holders for %.1f s\n", $name, $longest, $overlap);
    printf("  the first %s its lease\n", $first->isHeld() ? 'kept' : 'lost');
    $second->isHeld() && printf("  the second has the %s token\n", $second->token() > $token ? 'higher' : 'lower');
    array_map(fn (Lock $lock) => $lock->release(), [$first, $second]);
    array_map(fn (RedisServer $server) => $server->process->kill(), $redis->sentinels);
}
