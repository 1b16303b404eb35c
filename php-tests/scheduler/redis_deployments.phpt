--TEST--
The scheduler works over TLS, on a cluster while a slot moves, and with the rights that the manual lists
--FILE--
<?php

use mexti\Run;
use mexti\Scheduler;

require __DIR__ . '/../support/scheduler.php';
require __DIR__ . '/../support/ClusterServers.php';
require __DIR__ . '/../support/certificates.php';

$works = function ($url, $tasks, $between = null) {
    $scheduler = new Scheduler($url, lease: 300);
    array_map(fn ($task) => $scheduler->task($task, fn (Run $run) => $run->id && $scheduler->at($run->task, 0, 0)), $tasks);
    $scheduler->cron('yearly', '@yearly', fn () => exit(1))->onFinish(fn () => null)->start();
    work_for(0.2);
    $between && $between();
    $scheduler->trigger('yearly');
    array_map(fn ($task) => $scheduler->at($task, 1, microtime(true) + 0.05), $tasks);
    work_until(fn () => count($scheduler->history()) === 2 * count($tasks) + 1);
    same(array_fill(0, count($tasks) + 1, 1), array_column($scheduler->status(), 'workers'));
    finish($scheduler);
    return $scheduler;
};

certificate('server', 'localhost', '-addext subjectAltName=IP:127.0.0.1');
$tls = new RedisServer(...tls_options($port = RedisServer::freePort(), 'server'));
$works("rediss://127.0.0.1:$port?ssl[cafile]=" . scratch('server.pem'), ['a']);

$cluster = new ClusterServers();
$works($cluster->url, range('a', 'h'), fn () => $cluster->migrate('{default:a}', fn () => null));
array_map(fn ($node) => between(1, INF, (int) $node->cli('DBSIZE')), $cluster->nodes);

preg_match('/^ACL SETUSER (.*?)\n```/ms', file_get_contents(__DIR__ . '/../../docs/reference/redis-store.md'), $rule);
foreach (['+time', '-time'] as $time) {
    $redis = new RedisServer();
    same('OK', $redis->cli('ACL', 'SETUSER', ...[...preg_split('/\s+/', $rule[1]), $time]));
    $scheduler = $works("redis://scheduler:secret@127.0.0.1:$redis->port", ['a']);
    $scheduler->pause('a');
    $scheduler->resume('a');
    $scheduler->at('a', 1, 1);
    same([true, 0, true], [$scheduler->move('a', 1, 2), $scheduler->retryFailed('a'), $scheduler->cancel('a', 1)]);
    array_map($scheduler->forget(...), ['a', 'yearly']);
    same('mexti:scheduler:{default:}:counts', $redis->cli('KEYS', '*'));
}

echo 'ok';
?>
--EXPECT--
ok
