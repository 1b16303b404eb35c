--TEST--
A store that is down gives a page that says so, without its password
--FILE--
<?php

use mexti\Scheduler;

require __DIR__ . '/dashboard.php';

$redis = new RedisServer();
$redis->cli('ACL', 'SETUSER', 'shop', 'on', '>s3cret', '~*', '&*', '+@all');
$store = "redis://shop:s3cret@127.0.0.1:$redis->port";
(new Scheduler($store))->at('mail', 1, time() + 999);
$server = new Server(['serve', app_file($store)]);
$pages = ($page = $server->reader())->crawl();

$redis->cli('SHUTDOWN', 'NOSAVE');
foreach (['/', '/task?task=mail', '/entry?task=mail&id=1', '/history?task=mail'] as $uri) {
    same(503, $page->open($uri)->sees("The store is down Cannot use the store *127.0.0.1:$redis->port")->status);
    $pages[] = $page->html;
}
same(503, $page->open('/pause?task=mail', 'POST')->status);
same([503, "The store can't be used\n"], [$page->open('/healthz')->status, $page->html]);
same(503, $page->open('/metrics')->status);
$pages[] = $page->html;

$redis->start();
$pages[] = $page->open('/')->sees("The store can't be used")->html;
$redis->cli('ACL', 'SETUSER', 'shop', 'on', '>s3cret', '~*', '&*', '+@all');
eventually(fn () => $page->open('/')->status === 200);

foreach (['pgsql', 'mysql'] as $scheme) {
    $nobody = new Scheduler("$scheme://shop:s3cret@127.0.0.1:" . RedisServer::freePort() . '/shop?password=s3cret');
    $pages[] = reader($nobody)->open('/')->sees('The store is down')->html;
}
same([], preg_grep('/s3cret/', $pages));

echo 'ok';
?>
--EXPECT--
ok
