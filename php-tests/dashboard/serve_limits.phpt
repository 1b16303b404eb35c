--TEST--
The server refuses what is too large, and idle connections keep nobody out
--FILE--
<?php

require __DIR__ . '/dashboard.php';

$file = app_file('sqlite:' . scratch('app.db'));
$server = new Server(['serve', $file]);
$send = function ($bytes) use ($server) {
    @fwrite($stream = connect($server->url), $bytes);
    return read_response($stream);
};
$post = "POST /pause HTTP/1.1\r\nHost: localhost\r\n";

// The body is never sent, so the answer has not waited for it.
[$status, , $body] = $send("{$post}Content-Length: 1000000000\r\n\r\n");
same([413, "The request is too large. Its body may have up to 16 KiB.\n"], [$status, $body]);
same(413, $send("{$post}Transfer-Encoding: chunked\r\n\r\n4001\r\n" . str_repeat('a', 0x4001))[0]);
same(431, $send($post . 'Cookie: ' . str_repeat('a', 33_000))[0]);
same(414, $server->get('/?' . str_repeat('a', 9000))[0]);
same(400, $send("\x16\x03\x01 no HTTP\r\n\r\n")[0]);

// The second runs out of descriptors first.
foreach ([$server, new Server(['serve', $file], wrapper: ['sh', '-c', 'ulimit -n 64; exec "$@"', 'sh'])] as $server) {
    $idle = array_map(fn () => connect($server->url), range(1, 400));
    foreach (array_slice($idle, -60) as $index => $stream) {
        @fwrite($stream, $index % 2 ? 'GET / HT' : "{$post}Content-Length: 9\r\n\r\nhalf");
    }
    same(200, $server->get('/healthz')[0]);
    same([true, false], [is_readable_now($idle[0], 5), is_readable_now($idle[399])]);
    same(0, $server->stop());
}

echo 'ok';
?>
--EXPECT--
ok
