--TEST--
A running timer does not defeat the script's socket timeouts
--EXTENSIONS--
pcntl
--FILE--
<?php

use mexti\Timer;

require __DIR__ . '/../support/bootstrap.php';

foreach ([false, true] as $async) {
    pcntl_async_signals($async);
    [$reader, $silent] = stream_socket_pair(STREAM_PF_UNIX, STREAM_SOCK_STREAM, 0);
    stream_set_timeout($reader, 0, 300_000);
    Timer::tick(10, 'abs');
    Timer::run();
    between(0.29, 20, timed(fn () => fread($reader, 1)));
    same(true, stream_get_meta_data($reader)['timed_out']);
}

echo 'ok';
?>
--EXPECT--
ok
