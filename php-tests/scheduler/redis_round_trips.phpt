--TEST--
Starting, staying alive, reading the status and stopping take few round trips with 1,000 tasks
--FILE--
<?php

use mexti\Scheduler;

require __DIR__ . '/../support/scheduler.php';

$redis = new RedisServer();
$proxy = new Script([PHP_BINARY, __DIR__ . '/../support/proxy.php', "$redis->port"]);
$url = 'redis://127.0.0.1:' . $proxy->line();
// With a delay, the first answers of a pipeline seldom arrive before its last request has gone.
$proxy->tell('0.05');
$proxy->line();
$trips = function () use ($proxy) {
    $proxy->tell('count');
    return (int) $proxy->line();
};

$worker = worker($url, <<<'PHP'
    foreach (range(1, 500) as $number) {
        $scheduler->task("task $number", fn () => note('ran'))->cron("cron $number", '@yearly', 'time');
    }
    PHP, 6);
$client = new Scheduler($redis->url);
$client->at('task 500', 1, 1);
eventually('notes');
between(2, 60, $trips());
pause(2.5);
between(1, 60, $trips());
same(array_fill(0, 1000, 1), array_column((new Scheduler($url))->status(), 'workers'));
$worker->signal(SIGTERM);
same("returned\n[0]", $worker->result());
between(2, 60, $trips());

echo 'ok';
?>
--EXPECT--
ok
