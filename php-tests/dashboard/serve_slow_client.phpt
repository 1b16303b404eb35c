--TEST--
The server waits 10 seconds for a request's head and for its body, and answers others meanwhile
--FILE--
<?php

require __DIR__ . '/dashboard.php';

$server = new Server(['serve', app_file('sqlite:' . scratch('app.db'))]);
$began = clock();
fwrite($halfHead = connect($server->url), 'GET / HT');
fwrite($halfBody = connect($server->url), "POST /pause HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9\r\n\r\nhalf");
same(200, $server->get('/healthz')[0]);

same(true, is_readable_now($halfHead, 30));
between(9.9, 30, clock() - $began);
same('', stream_get_contents($halfHead));
[$status, , $body] = read_response($halfBody);
same([408, "The request's body did not come in time.\n"], [$status, $body]);

echo 'ok';
?>
--EXPECT--
ok
