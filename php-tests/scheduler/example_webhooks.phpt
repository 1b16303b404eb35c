--TEST--
The webhook example honours Retry-After, and gives up on a 410
--EXTENSIONS--
curl
--FILE--
<?php

require __DIR__ . '/../support/bootstrap.php';

$start = fn (...$arguments) => new Script([PHP_BINARY, __DIR__ . '/../../examples/webhooks.php', ...$arguments], ['TMPDIR' => scratch('')]);
$server = stream_socket_server('tcp://127.0.0.1:0');
$url = 'http://' . stream_socket_get_name($server, false);
$answer = function ($head) use ($server) {
    for ([$client, $request] = [stream_socket_accept($server, 20), '']; !str_ends_with($request, '}');) {
        $request .= fread($client, 8192);
    }
    fwrite($client, "HTTP/1.1 $head\r\nContent-Length: 0\r\n\r\n");
    return $request;
};

$worker = $start('worker');
$id = strtok($start('send', "$url/busy", '{"paid":1}')->result(), "\n");
like("POST /busy *Webhook-Id: $id*{\"paid\":1}", $answer("429 Slow down\r\nretry-after: 2"));
between(1.9, INF, timed(fn () => like("*Webhook-Id: $id*", $answer('204 Fine'))));
$start('send', "$url/gone", '{}')->result();
$answer('410 Gone');
eventually(fn () => str_starts_with($start('failed')->result(), "$url/gone: Uncaught mexti\\GiveUp: The endpoint is gone"));
$worker->signal(SIGTERM);
like('*[0]', $worker->result());
like('Usage: *[2]', $start('send')->result());

echo 'ok';
?>
--EXPECT--
ok
