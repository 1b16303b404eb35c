<?php

/** A PostgreSQL ("pgsql") or a MySQL ("mysql") on loopback. */
final class SqlServer
{
    private const PROGRAM = __DIR__ . '/../../scripts/sql-server';

    public $port;
    public $pid;

    /** With its data and its socket. The shared server does not tell. */
    public $folder;

    private $arguments;
    private $process;
    private $pipes;

    private function __construct(public $kind)
    {
    }

    /** One for this test alone, which may harm it. The arguments are those of scripts/sql-server. */
    public static function own($kind, ...$arguments)
    {
        $server = new self($kind);
        [$server->folder, $server->arguments] = [scratch("$kind-" . bin2hex(random_bytes(2))), $arguments];
        $pid = getmypid();
        register_shutdown_function(fn () => getmypid() === $pid && $server->kill());
        $server->start();
        return $server;
    }

    /** The one that all tests of a run use. */
    public static function shared($kind)
    {
        if (!getenv('SHARED_SERVERS')) {
            static $servers = [];
            return $servers[$kind] ??= self::own($kind);
        }
        $file = getenv('SHARED_SERVERS') . "/$kind";
        if (@mkdir("$file.started")) {
            $lifetime = 'tail -f /dev/null --pid=' . (int) getenv('SHARED_SERVERS_OWNER');
            $command = "$lifetime | " . escapeshellarg(self::PROGRAM) . " $kind";
            exec('setsid sh -c ' . escapeshellarg($command) . ' </dev/null >' . escapeshellarg($file) . ' 2>&1 &');
        }
        $server = new self($kind);
        $server->readAddress(eventually(fn () => @file_get_contents($file), 120));
        return $server;
    }

    /** After kill() it has its data and its port again. */
    public function start()
    {
        $port = $this->port ? ['--port', "$this->port"] : [];
        $command = [self::PROGRAM, $this->kind, '--folder', $this->folder, ...$port, ...$this->arguments];
        $this->process = proc_open($command, [['pipe', 'r'], ['pipe', 'w'], ['redirect', 1]], $this->pipes);
        $this->readAddress(fgets($this->pipes[1]));
    }

    /** As in a crash: nothing is written, and no client is answered. */
    public function kill()
    {
        if ($this->process) {
            $this->signal(SIGCONT);
            fwrite($this->pipes[0], "\n");
            proc_close($this->process);
            $this->process = null;
        }
    }

    /** Reaches also the processes that PostgreSQL has for its connections. */
    public function signal($signal)
    {
        posix_kill($this->pid, $signal);
        $children = (string) @file_get_contents("/proc/$this->pid/task/$this->pid/children");
        array_map(fn ($pid) => posix_kill((int) $pid, $signal), array_filter(explode(' ', $children)));
        // On a busy machine, one thread may go on answering until another has taken the signal.
        $isStopped = fn ($stat) => !preg_match('/\) [^TZ]/', (string) @file_get_contents($stat));
        foreach ($signal === SIGSTOP ? glob("/proc/$this->pid/task/*/stat") : [] as $stat) {
            eventually(fn () => $isStopped($stat));
        }
    }

    private function readAddress($line)
    {
        preg_match('/:(\d+)\/test (\d+)$/', (string) $line, $match) || fail($line);
        [$this->port, $this->pid] = [(int) $match[1], (int) $match[2]];
    }
}
