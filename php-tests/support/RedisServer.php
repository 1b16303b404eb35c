<?php

/** A redis-server of the test's own, on loopback. */
final class RedisServer
{
    public $port;
    public $url;
    public $process;

    /** What redis-cli needs to get in, such as a password. */
    public $login = [];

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
        $fixed = ['--port', $this->port, '--bind', '127.0.0.1', '--dir', scratch('')];
        $noData = ['--save', '', '--dbfilename', bin2hex(random_bytes(4)) . '.rdb', '--repl-diskless-sync-delay', 0];
        // A sentinel's file must come first.
        $isSentinel = in_array('--sentinel', $this->options, true);
        $arguments = $isSentinel ? [...$this->options, ...$fixed] : [...$fixed, ...$noData, ...$this->options];
        $this->process = new Script(['redis-server', ...array_map('strval', $arguments)]);
        while (!preg_match('/ready to accept connections|\+monitor/i', $line = $this->process->line())) {
            $line === '' && !is_running($this->process->pid) && fail('redis-server did not start');
        }
    }

    /** A number or a word from INFO. */
    public function info($name)
    {
        return preg_match("/^$name:(\S+)/m", $this->cli('INFO', 'everything'), $match) ? $match[1] : null;
    }

    public function cli(...$arguments)
    {
        $arguments = array_map('strval', [...$this->login, ...$arguments]);
        $cli = new Script(['redis-cli', '--no-auth-warning', '-p', "$this->port", ...$arguments]);
        return rtrim(substr($cli->result(), 0, -3));
    }
}
