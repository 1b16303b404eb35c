--TEST--
A task's persistent connection is not its parent's
--FILE--
<?php

use mexti\Job;

require __DIR__ . '/../support/bootstrap.php';

$server = stream_socket_server('tcp://127.0.0.1:0');
$connect = fn () => stream_socket_get_name(pfsockopen('tcp://' . stream_socket_get_name($server, false)), false);
$parents = $connect();
same('[true,false]', (new Job(fn () => print(json_encode([$connect() === $connect(), $connect() === $parents])), capture: true))->run()->output);
same($parents, $connect());

echo 'ok';
?>
--EXPECT--
ok
