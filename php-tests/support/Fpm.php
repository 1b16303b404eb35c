<?php

/** A php-fpm of the test's own, with one worker at first, and as much of a FastCGI client as it takes. */
final class Fpm
{
    private $socket;
    private $master;

    /** The lines go into the configuration of its pool. */
    public function __construct(...$lines)
    {
        $this->socket = scratch('fpm-' . bin2hex(random_bytes(2)) . '.sock');
        file_put_contents($config = scratch('fpm.conf'), implode("\n", [
            '[global]',
            'error_log = ' . scratch('fpm.log'),
            '[test]',
            "listen = $this->socket",
            'pm = static',
            'pm.max_children = 1',
            ...$lines,
        ]));
        $binary = sprintf('/usr/sbin/php-fpm%d.%d', PHP_MAJOR_VERSION, PHP_MINOR_VERSION);
        $this->master = $master =
            new Script([$binary, '--nodaemonize', '--allow-to-run-as-root', '--fpm-config', $config]);
        $pid = getmypid();
        register_shutdown_function(fn () => getmypid() === $pid && $master->signal(SIGTERM) && $master->wait());
        eventually(fn () => file_exists($this->socket));
    }

    /** The process ids of its workers. */
    public function workers()
    {
        $children = file_get_contents("/proc/{$this->master->pid}/task/{$this->master->pid}/children");
        return array_map('intval', array_filter(explode(' ', $children)));
    }

    /** The body of the response. */
    public function request($script, $query = [])
    {
        return $this->tryRequest($script, $query) ?? fail('the worker died');
    }

    /** Null if the worker died. */
    public function tryRequest($script, $query = [])
    {
        $record = fn ($type, $body) => pack('CCnnxx', 1, $type, 1, strlen($body)) . $body;
        $pair = fn ($name, $value) => pack('CN', strlen($name), strlen($value) | 1 << 31) . $name . $value;
        $parameters = $pair('REQUEST_METHOD', 'GET') . $pair('SCRIPT_FILENAME', $script);
        $parameters .= $pair('QUERY_STRING', http_build_query($query));
        $stream = stream_socket_client("unix://$this->socket");
        @fwrite($stream, $record(1, pack('nx6', 1)) . $record(4, $parameters) . $record(4, '') . $record(5, ''));
        for ($output = ''; $header = @stream_get_contents($stream, 8);) {
            ['type' => $type, 'length' => $length, 'pad' => $pad] = unpack('x/Ctype/x2/nlength/Cpad', $header);
            $body = substr(stream_get_contents($stream, $length + $pad), 0, $length);
            $output .= $type === 6 ? $body : '';
        }
        return explode("\r\n\r\n", $output, 2)[1] ?? null;
    }
}
