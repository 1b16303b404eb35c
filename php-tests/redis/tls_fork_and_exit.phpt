--TEST--
A fork or an exit is safe while a thread is looking up a host or is inside OpenSSL
--EXTENSIONS--
pcntl
--FILE--
<?php

use mexti\{Lock, LockException};

require __DIR__ . '/../support/bootstrap.php';
require __DIR__ . '/../support/RedisServer.php';
require __DIR__ . '/../support/certificates.php';

certificate('server', 'localhost');
foreach (['restless', 'calm'] as $name) {
    $servers[$name] = new RedisServer(...tls_options($port = RedisServer::freePort(), 'server'));
    $urls[$name] = "rediss://localhost:$port?ssl[cafile]=" . scratch('server.pem');
}
// The renewing thread has to connect again and again.
$killer = new Script(['redis-cli', '-p', "{$servers['restless']->port}", '-r', '-1', '-i', '0.03', 'CLIENT', 'KILL', 'TYPE', 'normal']);
$busy = Lock::redis($urls['restless'], 'busy', 0.1);
for ($i = 0; $i < many(100); $i++) {
    try {
        $busy->acquire();
    } catch (LockException) {
        // Its connection was killed.
    }
    if (!$child = pcntl_fork()) {
        exit(Lock::redis($urls['calm'], 'child')->acquire() ? 0 : 1);
    }
    on_exit(fn () => pcntl_waitpid($child, $_, WNOHANG) === 0 && posix_kill($child, SIGKILL));
    eventually(function () use ($child, &$status) {
        return pcntl_waitpid($child, $status, WNOHANG);
    });
    same(0, $status);
}
$killer->kill();

// Each exits at about the time of its first renewal.
for ($i = 0; $i < many(15); $i++) {
    same('[0]', Script::start(<<<PHP
        try { Lock::redis('$urls[calm]', 'exit$i', 0.3)->acquire(); } catch (mexti\LockException) { }
        usleep(90_000 + $i * 1000);
        PHP)->result());
}

echo 'ok';
?>
--EXPECT--
ok
