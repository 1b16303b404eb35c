--TEST--
A deadline ends curl_exec() on a silent server
--EXTENSIONS--
curl
--FILE--
<?php

require __DIR__ . '/../support/bootstrap.php';

$silent = stream_socket_server('tcp://127.0.0.1:0');
$url = 'http://' . stream_socket_get_name($silent, false);
$script = Script::start("Deadline::set(0.3, 0.3); curl_setopt(\$c = curl_init('$url'), CURLOPT_PROXY, ''); curl_exec(\$c);");
like('*Deadline of 0.3 seconds exceeded*', $script->result());

echo 'ok';
?>
--EXPECT--
ok
