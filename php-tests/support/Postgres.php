<?php

require_once __DIR__ . '/RedisServer.php';

/** A PostgreSQL server of the test's own, on loopback. It lets the user "test" in with no password. */
final class Postgres
{
    public $port;
    public $dsn;

    public function __construct()
    {
        $this->port = RedisServer::freePort();
        $this->dsn = "pgsql:host=127.0.0.1;port=$this->port;dbname=postgres;user=test";
        $programs = dirname(max(glob('/usr/lib/postgresql/*/bin/initdb')));
        mkdir($data = scratch('postgres'), 0700);
        // It refuses to run as root.
        $asUser = posix_geteuid() ? [] : ['setpriv', '--reuid=nobody', '--regid=nogroup', '--clear-groups'];
        $asUser && chown($data, 'nobody');
        $run = fn ($program, ...$options) => new Script([...$asUser, "$programs/$program", '-D', $data, ...$options]);
        like('*[0]', $run('initdb', '--no-sync', '--auth=trust', '--username=test', '--no-locale')->result());
        $server = $run('postgres', '-F', '-h', '127.0.0.1', '-p', "$this->port", '-k', '');
        $pid = getmypid();
        register_shutdown_function(fn () => getmypid() === $pid && $server->signal(SIGINT) && $server->wait());
        eventually(fn () => str_contains($server->line(), 'ready to accept connections'));
    }
}
