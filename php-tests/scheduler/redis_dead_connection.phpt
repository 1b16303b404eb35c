--TEST--
Connections that die in silence cost no run and no lock its lease, though that is shorter than a call's 5 s
--FILE--
<?php

use mexti\Lock;
use mexti\Scheduler;

require __DIR__ . '/../support/scheduler.php';

$redis = new RedisServer();
$proxy = new Script([PHP_BINARY, __DIR__ . '/../support/proxy.php', "$redis->port"]);
$url = 'redis://127.0.0.1:' . $proxy->line();
$client = new Scheduler($redis->url);
$worker = worker($url, <<<'PHP'
    $scheduler->task('a', fn (Run $run) => note($run->attempt) . eventually(fn () => is_file(getenv('NOTES') . '.end')), [0])
    PHP, 2);
$lock = Lock::redis($url, 'a', ttl: 2);
same(true, $lock->acquire());
$client->at('a', 1, 1);
eventually('notes');
foreach ([1, 2.2] as $seconds) {
    pause(1);
    $proxy->tell('mute');
    same('mute', $proxy->line());
    pause($seconds);
}
same([true, false], [$lock->isHeld(), Lock::redis($redis->url, 'a')->acquire()]);
touch(scratch('notes.end'));
eventually(fn () => total($client, 'a') === 1);
same([[1], 0], [notes(), total($client, 'a', 'Failed')]);
$proxy->kill();

echo 'ok';
?>
--EXPECT--
ok
