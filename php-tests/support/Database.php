<?php

require_once __DIR__ . '/SqlServer.php';

/** A new, empty database. Its user "test" has all rights, and no password. */
final class Database
{
    public const KINDS = ['pgsql', 'mysql'];

    public $kind;
    public $server;
    public $port;
    public $name;
    public $url;
    public $dsn;

    /** On a SqlServer, or on the shared server of a kind. The options follow CREATE DATABASE. */
    public function __construct($server, $options = '')
    {
        $this->server = is_string($server) ? SqlServer::shared($server) : $server;
        [$this->kind, $this->port] = [$this->server->kind, $this->server->port];
        $this->name = 'test_' . bin2hex(random_bytes(5));
        $this->url = "$this->kind://test@127.0.0.1:$this->port/$this->name";
        $this->dsn = "$this->kind:host=127.0.0.1;port=$this->port;dbname=$this->name;user=test";
        $first = self::connect(str_replace($this->name, 'test', $this->dsn));
        $first->exec("CREATE DATABASE $this->name $options");
    }

    /** Loads PDO and its drivers, unless the ini file has. */
    public static function loadDrivers()
    {
        foreach (['pdo', 'mysqlnd', 'pdo_mysql', 'pdo_pgsql', 'pdo_sqlite'] as $name) {
            extension_loaded($name) || dl($name);
        }
    }

    public static function connect($dsn, $options = [])
    {
        self::loadDrivers();
        return new PDO($dsn, options: $options);
    }

    /** A new connection. */
    public function pdo($options = [])
    {
        return self::connect($this->dsn, $options);
    }

    /** Runs a statement on a connection of its own, and gives the first value of each row. */
    public function column($sql)
    {
        return $this->pdo()->query($sql)->fetchAll(PDO::FETCH_COLUMN);
    }
}
