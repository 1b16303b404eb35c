--TEST--
A server with too many clients is an outage, which a worker that starts meanwhile waits out
--FILE--
<?php

use mexti\Scheduler;
use mexti\StoreException;

require __DIR__ . '/../support/scheduler.php';

// The first command of a connection is PING, SELECT and AUTH.
foreach ([['', ''], ['', '/2'], [':secret@', '']] as [$login, $database]) {
    begin_on("$login$database");
    $redis = new RedisServer('--maxclients', 10, '--requirepass', $login ? 'secret' : '');
    $url = "redis://{$login}127.0.0.1:$redis->port$database";
    $crowd = new Script(Script::command("\$all = array_map(fn () => fsockopen('127.0.0.1', $redis->port), range(1, 10)); echo \"in\n\"; sleep(60);"));
    same('in', $crowd->line());
    $client = new Scheduler($url);
    throws(StoreException::class, '*: the server has reached its maximum number of clients', $client->status(...));
    $worker = process($url, '$scheduler->task("a", fn () => note("ran"))->run();', 1);
    like('mexti: *maximum number of clients*The worker goes on when the store is back', $worker->line());
    $crowd->kill();
    eventually(fn () => !str_contains($redis->cli('PING'), 'max number'));
    $client->at('a', 1, 1);
    eventually(fn () => notes() === ['ran']);
    $worker->signal(SIGTERM);
    same(0, $worker->wait());
}

echo 'ok';
?>
--EXPECT--
ok
