--TEST--
A fork or an exit is safe while a thread is looking up a host or is inside OpenSSL
--EXTENSIONS--
pcntl
--FILE--
<?php

use mexti\Lock;

require __DIR__ . '/../support/bootstrap.php';
require __DIR__ . '/../support/RedisServer.php';
require __DIR__ . '/../support/certificates.php';

certificate('server', 'localhost');
$redis = new RedisServer(...tls_options($port = RedisServer::freePort(), 'server'));
$url = "rediss://localhost:$port?ssl[cafile]=" . scratch('server.pem');
// The thread has to connect again and again.
$killer = new Script(['redis-cli', '-p', "$redis->port", '-r', '-1', '-i', '0.03', 'CLIENT', 'KILL', 'TYPE', 'normal']);
// A connection that is killed fails at once, where one that has inherited a stuck lock would hang.
$take = function ($lock) {
    try {
        return $lock->acquire();
    } catch (Exception $error) {
        str_contains($error->getMessage(), 'took too long') && fail($error->getMessage());
    }
};
$busy = Lock::redis($url, 'busy', 0.3);
for ($i = 0; $i < many(150); $i++) {
    $take($busy);
    if (!$child = pcntl_fork()) {
        exit((int) !eventually(fn () => $take(Lock::redis($url, "child$i"))));
    }
    eventually(function () use ($child, &$status) {
        return pcntl_waitpid($child, $status, WNOHANG);
    });
    same(0, $status);
}
$killer->kill();

for ($i = 0; $i < many(30); $i++) {
    same('1[0]', Script::start("echo Lock::redis('$url', 'exit$i', 0.3)->acquire(); usleep(95_000 + $i * 300);")->result());
}

echo 'ok';
?>
--EXPECT--
ok
