--TEST--
Locks spread over a cluster, and a wrong URL says what is wrong
--FILE--
<?php

use mexti\{Lock, LockException};

require __DIR__ . '/../support/bootstrap.php';
require __DIR__ . '/../support/ClusterServers.php';

$cluster = new ClusterServers();
$first = $cluster->nodes[0]->url;
foreach ([...range('a', 'z'), '}', '{a}', 'a}b', "\xff"] as $name) {
    same([true, false], [Lock::redis($cluster->url, $name)->acquire(), Lock::redis("$first?redis_cluster=1", $name)->acquire()]);
}
foreach ($cluster->nodes as $node) {
    between(2, 56, (int) $node->cli('DBSIZE'));
    same(null, $node->info('errorstat_MOVED'));
}

same($cluster->nodes[2], $cluster->owner('{a}'));
foreach ([$first, "$first/1"] as $url) {
    throws(LockException::class, '*: the server is part of a cluster; begin the URL with redis+cluster://', Lock::redis($url, 'a')->acquire(...));
}
$lone = new RedisServer();
throws(LockException::class, '* is not part of a cluster', Lock::redis("$lone->url?redis_cluster=true", 'a')->acquire(...));

echo 'ok';
?>
--EXPECT--
ok
