--TEST--
Under php-fpm a connection to Redis outlasts its request, and a lock does not
--FILE--
<?php

require __DIR__ . '/../support/bootstrap.php';
require __DIR__ . '/../support/Fpm.php';
require __DIR__ . '/../support/RedisServer.php';
require __DIR__ . '/../support/certificates.php';

certificate('server', 'localhost');
$redis = new RedisServer(...tls_options($port = RedisServer::freePort(), 'server'));
$fpm = new Fpm();
$url = "rediss://localhost:$port?ssl[cafile]=" . scratch('server.pem');
[, $script] = Script::command(<<<PHP
    echo json_encode(Lock::redis('$url', 'a', 600)->acquire());
    [fn () => null, fn () => exit, fn () => @trigger_error('end', E_USER_ERROR)][mt_rand(0, 2)]();
    PHP);
$connections = fn () => (int) $redis->info('total_connections_received');

$before = $connections();
for ($i = 0; $i < 100; $i++) {
    like('true*', $fpm->request($script));
}
// One is the worker's, and one is for asking.
same($before + 2, $connections());
eventually(fn () => $redis->cli('KEYS', '*lease') === '');

same('1', $redis->cli('CLIENT', 'KILL', 'TYPE', 'normal'));
like('true*', $fpm->request($script));

echo 'ok';
?>
--EXPECT--
ok
