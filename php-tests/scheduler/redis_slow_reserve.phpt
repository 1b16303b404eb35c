--TEST--
reserve() keeps to its wait when each claim takes longer than its lease
--FILE--
<?php

use mexti\Scheduler;

require __DIR__ . '/../support/scheduler.php';

$redis = new RedisServer();
$proxy = new Script([PHP_BINARY, __DIR__ . '/../support/proxy.php', "$redis->port"]);
$url = 'redis://127.0.0.1:' . $proxy->line();
(new Scheduler($redis->url))->at('a', 1, 0);
same([null, '0.07'], [$proxy->tell('0.07'), $proxy->line()]);
same('NULL[0]', process($url, 'var_export($scheduler->reserve("a", 0.5));', 0.1)->result());

echo 'ok';
?>
--EXPECT--
ok
