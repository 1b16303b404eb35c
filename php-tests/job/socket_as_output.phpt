--TEST--
A duplicate of a standard stream stays alive without inheritSockets, though it is a socket as under systemd
--FILE--
<?php

use mexti\Job;

require __DIR__ . '/../support/bootstrap.php';

fclose(STDERR);
[$error, $journal] = stream_socket_pair(STREAM_PF_UNIX, STREAM_SOCK_STREAM, 0);
$log = fopen('php://fd/2', 'a');
$task = fn () => fwrite($log, "logged\n") && @fwrite($journal, 'x') === false || exit(1);
same(null, (new Job($task, inheritSockets: false))->run()->reason);
same("logged\n", fgets($journal));

echo 'ok';
?>
--EXPECT--
ok
