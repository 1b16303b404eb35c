--TEST--
Each page and action works under mexti serve
--FILE--
<?php

require __DIR__ . '/tour.php';

$daemon = shop($store = 'sqlite:' . scratch('shop.db'));
$server = new Server(['serve', scratch('app.php')]);
tour($browser = new Browser(), "$server->url/", $store);

// A name that another site has pointed here gets nothing.
$browser->open(str_replace('127.0.0.1', 'evil.test', $server->url));
$browser->sees('body', 'This server answers only to its own host names*');

echo 'ok';
?>
--EXPECT--
ok
