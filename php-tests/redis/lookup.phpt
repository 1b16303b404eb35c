--TEST--
A slow lookup, a silent first address or a name server that fails later cost no lock
--FILE--
<?php

require __DIR__ . '/../support/bootstrap.php';
require __DIR__ . '/../support/RedisServer.php';

$redis = new RedisServer();
$silent = stream_socket_server("tcp://127.0.0.2:$redis->port");
same('[0]', (new Script(['cc', '-shared', '-fPIC', '-o', scratch('lookup.so'), __DIR__ . '/../support/lookup.c']))->result());
// PHP binds an extension to libc directly, unless that is preloaded too.
preg_match('~/\S+/mexti\.so~', file_get_contents('/proc/self/maps'), $library);
$start = fn ($host) => Script::start(<<<PHP
    try {
        Lock::redis('redis://$host.localhost:$redis->port', 'first')->holder();
        (\$lock = Lock::redis('redis://$host.localhost:$redis->port', '$host', 3))->acquire();
        pause(3.5);
        echo \$lock->isHeld() ? 'held' : 'lost';
    } catch (Exception \$e) {
        echo \$e->getMessage();
    }
    PHP, [], ['LD_PRELOAD' => scratch('lookup.so') . " $library[0]"]);

between(0, 30, timed(function () use ($start) {
    $results = array_map(fn ($script) => $script->result(), array_map($start, ['slow', 'two', 'once', 'stuck']));
    like('held[0] held[0] held[0] *: the lookup of its host took too long[0]', implode(' ', $results));
}));

echo 'ok';
?>
--EXPECT--
ok
