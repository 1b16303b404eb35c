--TEST--
The bundle's LockFactory makes locks that exclude others, outlast their ttl, and are freed
--FILE--
<?php

require __DIR__ . '/Application.php';

$redis = new RedisServer();
$app = new Application('symfony', ['URL' => $redis->url]);
$app->configure(str_replace('redis://localhost', $redis->url, sample('frameworks.md', 'lock:')) . <<<'YAML'
    services:
        locks: {alias: Symfony\Component\Lock\LockFactory, public: true}
    YAML);

same([true, false, true, false, false, true], $app->run(<<<'PHP'
    $locks = $container->get('locks');
    [$first, $second] = [$locks->createLock('report', ttl: 0.5), $locks->createLock('report')];
    $seen = [$first->acquire(), $second->acquire()];
    usleep(700_000);
    array_push($seen, $first->isAcquired(), $second->acquire(), \mexti\Lock::redis(getenv('URL'), 'report')->acquire());
    $first->release();
    return [...$seen, $second->acquire(blocking: true)];
    PHP));

echo 'ok';
?>
--EXPECT--
ok
