--TEST--
A connection does not take the place of a closed standard stream
--FILE--
<?php

require __DIR__ . '/../support/bootstrap.php';
require __DIR__ . '/../support/RedisServer.php';

$redis = new RedisServer();
$report = scratch('report');
Script::start(<<<PHP
    array_map('fclose', [STDIN, STDOUT, STDERR]);
    (\$lock = Lock::redis('redis://localhost:$redis->port', 'a', 1.5))->acquire();
    pause(2);
    \$streams = array_map(fn (\$fd) => @readlink("/proc/self/fd/\$fd"), [0, 1, 2]);
    file_put_contents('$report', json_encode([\$lock->isHeld(), \$streams]));
    PHP)->wait();
same('[true,[false,false,false]]', file_get_contents($report));

echo 'ok';
?>
--EXPECT--
ok
