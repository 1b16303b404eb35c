<?php

/** A redis-server of the test's own, on loopback. */
final class RedisServer
{
    public $port;
    public $url;
    public $process;

    private $options;

    public function __construct(...$options)
    {
        $this->port = self::freePort();
        $this->url = "redis://127.0.0.1:$this->port";
        $this->options = $options;
        $this->start();
    }

    public static function freePort()
    {
        return self::portOf(stream_socket_server('tcp://127.0.0.1:0'));
    }

    public static function portOf($listener)
    {
        return (int) explode(':', stream_socket_get_name($listener, false))[1];
    }

    /** With no data, and nothing in its script cache. */
    public function start()
    {
        $fixed = ['--port', $this->port, '--bind', '127.0.0.1', '--save', '', '--dir', scratch('')];
        $this->process = new Script(['redis-server', ...array_map('strval', [...$fixed, ...$this->options])]);
        while (stripos($line = $this->process->line(), 'ready to accept connections') === false) {
            $line === '' && fail('redis-server did not start');
        }
    }

    public function cli(...$arguments)
    {
        $cli = new Script(['redis-cli', '--no-auth-warning', '-p', "$this->port", ...$arguments]);
        return rtrim(substr($cli->result(), 0, -3));
    }
}
