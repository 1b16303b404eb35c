<?php

/** As much of an HTTP client as the tests need. */

function connect($url)
{
    return stream_socket_client('tcp://' . parse_url($url, PHP_URL_HOST) . ':' . parse_url($url, PHP_URL_PORT));
}

/** The status, the headers by their names in lower case, and the body. */
function http($method, $url, $headers = [], $body = '')
{
    [, , $host, $path] = explode('/', $url, 4);
    $head = "$method /$path HTTP/1.1\r\n";
    foreach ($headers + ['Host' => $host, 'Content-Length' => strlen($body)] as $name => $value) {
        $head .= $value === null ? '' : "$name: $value\r\n";
    }
    @fwrite($stream = connect($url), "$head\r\n$body");
    return read_response($stream, $method !== 'HEAD');
}

function read_response($stream, $hasBody = true)
{
    $status = (int) substr((string) @fgets($stream), 9, 3);
    for ($headers = []; $line = rtrim((string) @fgets($stream));) {
        [$name, $value] = explode(':', $line, 2);
        $headers[strtolower($name)] = trim($value);
    }
    return [$status, $headers, $hasBody ? stream_get_contents($stream, $headers['content-length'] ?? 0) : ''];
}
