<?php

/** The store of the fault test, and the faults that hit it. */
final class Venue
{
    /** The address for the test itself, and that for the processes which the faults may cut off. */
    public $address;
    public $workersAddress;

    private $server;
    private $proxy;

    public function __construct(private $kind)
    {
        if ($kind === 'sqlite') {
            $this->address = $this->workersAddress = 'sqlite:' . scratch('faults.db');
            return;
        }
        if ($kind === 'redis') {
            $this->server = new RedisServer('--appendonly', 'yes', '--appendfsync', 'always');
            $this->address = $this->server->url;
        } else {
            $this->address = (new Database($this->server = SqlServer::own($kind, '--durable')))->url;
        }
        $this->proxy = new Script([PHP_BINARY, '-n', __DIR__ . '/../../support/proxy.php', "{$this->server->port}"]);
        $this->workersAddress = str_replace(":{$this->server->port}", ':' . $this->proxy->line(), $this->address);
    }

    /** Those that make the store unusable for a while, and those that must not. */
    public function faults()
    {
        return match ($this->kind) {
            'sqlite' => [[], []],
            'redis' => [['killServer', 'stopServer', 'crowdRedis'], ['fillRedis', 'switchTime']],
            default => [['killServer', 'stopServer'], []],
        };
    }

    public function hasConnections()
    {
        return $this->proxy !== null;
    }

    public function killServer()
    {
        $this->process()->kill();
        rest();
        $this->server->start();
    }

    public function stopServer()
    {
        $this->process()->signal(SIGSTOP);
        rest();
        $this->process()->signal(SIGCONT);
    }

    /** Each connection of now dies with no sign of it. */
    public function muteConnections()
    {
        $this->proxy->tell('mute');
        $this->proxy->line();
    }

    public function crowdRedis()
    {
        $last = stream_socket_client("tcp://127.0.0.1:{$this->server->port}");
        $send = fn ($command) => fwrite($last, "$command\r\n") && fgets($last)[0] !== '-' || fail($command);
        array_map($send, ['CONFIG SET maxclients 1', 'CLIENT KILL TYPE normal']);
        rest();
        $send('CONFIG SET maxclients 1000');
    }

    public function fillRedis($meanwhile)
    {
        same('OK', $this->server->cli('CONFIG', 'SET', 'maxmemory', 1));
        $meanwhile();
        rest();
        same('OK', $this->server->cli('CONFIG', 'SET', 'maxmemory', 0));
    }

    public function switchTime()
    {
        same('OK', $this->server->cli('ACL', 'SETUSER', 'default', mt_rand(0, 2) ? '-time' : '+time'));
    }

    public function close()
    {
        $this->server || same('ok', exec('sqlite3 ' . scratch('faults.db') . ' "PRAGMA integrity_check"'));
        $this->server && [$this->proxy->kill(), $this->process()->kill()];
    }

    private function process()
    {
        return $this->kind === 'redis' ? $this->server->process : $this->server;
    }
}
