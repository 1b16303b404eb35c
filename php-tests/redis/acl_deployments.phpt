--TEST--
The commands that the manual adds for a cluster and for Sentinel are enough
--FILE--
<?php

use mexti\Lock;

require __DIR__ . '/../support/bootstrap.php';
require __DIR__ . '/../support/ClusterServers.php';
require __DIR__ . '/../support/SentinelServers.php';

$manual = file_get_contents(__DIR__ . '/../../docs/redis.md');
preg_match('/ACL SETUSER mexti (.*?)\n.*?cluster, add `(.*?)`.*?Sentinel, add `(.*?)`.*?`(.*?)`/s', $manual, $lists);
$allow = fn ($server, $list) => same('OK', $server->cli('ACL', 'SETUSER', 'mexti', ...explode(' ', $list)));
$asUser = fn ($url) => str_replace('//', '//mexti:secret@', $url);

$cluster = new ClusterServers();
array_map(fn ($node) => $allow($node, "$lists[1] $lists[2]"), $cluster->nodes);
same(true, ($lock = Lock::redis($asUser($cluster->url), 'a'))->acquire());
$cluster->migrate('{a}', fn () => same(getmypid(), $lock->holder()['pid']));
$lock->release();

$allow($master = new RedisServer(), "$lists[1] $lists[3]");
$allow($sentinel = SentinelServers::watch($master->port), "on >watch $lists[4]");
$url = $asUser("$sentinel->url?redis_sentinel=main&sentinel_username=mexti&sentinel_password=watch");
same([true, null], [($lock = Lock::redis($url, 'a'))->acquire(), $lock->release()]);

echo 'ok';
?>
--EXPECT--
ok
