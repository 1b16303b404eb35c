<?php

require_once __DIR__ . '/RedisServer.php';

/** A PgBouncer in transaction mode, on loopback. It gives each transaction another of its connections. */
final class Pooler
{
    public $port;

    public function __construct(SqlServer $server)
    {
        $this->port = RedisServer::freePort();
        file_put_contents($users = scratch('pooler-users'), '"test" ""');
        file_put_contents($config = scratch("pooler-$this->port.ini"), implode("\n", [
            '[databases]',
            "* = host=127.0.0.1 port=$server->port",
            '[pgbouncer]',
            'listen_addr = 127.0.0.1',
            "listen_port = $this->port",
            'unix_socket_dir =',
            'auth_type = trust',
            "auth_file = $users",
            'pool_mode = transaction',
            'server_round_robin = 1',
            'min_pool_size = 3',
            'log_connections = 0',
            'log_disconnections = 0',
        ]));
        $process = new Script(['/usr/sbin/pgbouncer', ...posix_geteuid() ? [] : ['--user=nobody'], $config]);
        while (!str_contains($line = $process->line(), 'process up')) {
            $line === '' && fail('pgbouncer did not start');
        }
    }
}
