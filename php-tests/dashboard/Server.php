<?php

/** `mexti serve` or `mexti run`, listening on a port of its own. */
final class Server
{
    public const COMMAND = [PHP_BINARY, __DIR__ . '/../../bin/mexti'];

    public $url;
    public $process;
    private $log;

    public function __construct($arguments, $environment = [], $wrapper = [], $listen = '127.0.0.1:0')
    {
        touch($this->log = scratch('log-' . bin2hex(random_bytes(4))));
        $command = [...$wrapper, ...self::COMMAND, ...$arguments, '--listen', $listen];
        $environment += ['TZ' => 'UTC', 'MEXTI_VALGRIND' => '', 'XDG_STATE_HOME' => scratch('state')];
        $this->process = new Script(['sh', '-c', 'exec "$@" >"$0" 2>&1', $this->log, ...$command], $environment);
        $pid = getmypid();
        register_shutdown_function(fn () => getmypid() === $pid && $this->process->status === null && $this->stop());
        eventually(fn () => str_contains($this->log(), 'dashboard is at') || !is_running($this->process->pid), 60);
        $this->url = preg_match('~dashboard is at (\S+)/~', $this->log(), $url) ? $url[1] : fail($this->log());
    }

    public function log()
    {
        return file_get_contents($this->log);
    }

    public function get($path, $headers = [])
    {
        return http('GET', $this->url . $path, $headers);
    }

    public function reader()
    {
        return (new Reader(fn ($method, $uri, ...$rest) => http($method, $this->url . $uri, ...$rest)))->open('/');
    }

    /** Gives its exit status. */
    public function stop()
    {
        $this->process->signal(SIGTERM);
        return $this->process->wait();
    }
}
