<?php

require_once __DIR__ . '/SqlServer.php';

/** A new, empty database. Its user "test" has all rights, and no password. */
final class Database
{
    public const KINDS = ['pgsql', 'mysql'];
    public const DRIVERS = ['pdo', 'mysqlnd', 'pdo_mysql', 'pdo_pgsql', 'pdo_sqlite'];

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
        if ($server === 'pgsql' && getenv('SQL_SERVERS') === 'pgbouncer') {
            require_once __DIR__ . '/Pooler.php';
            $this->port = (new Pooler($this->server))->port;
        }
        $this->name = 'test_' . bin2hex(random_bytes(5));
        $this->url = "$this->kind://test@127.0.0.1:$this->port/$this->name";
        $this->dsn = "$this->kind:host=127.0.0.1;port=$this->port;dbname=$this->name;user=test";
        $first = self::connect(str_replace($this->name, 'test', $this->dsn));
        $first->exec("CREATE DATABASE $this->name $options");
    }

    /** Loads PDO and its drivers, unless the ini file has. */
    public static function loadDrivers()
    {
        foreach (self::DRIVERS as $name) {
            extension_loaded($name) || dl($name);
        }
    }

    public static function connect($dsn, $options = [])
    {
        self::loadDrivers();
        return new PDO($dsn, options: $options);
    }

    /** A new connection. A pooler would lose a statement that has a name. */
    public function pdo($options = [])
    {
        self::loadDrivers();
        $isPooled = $this->port !== $this->server->port;
        return self::connect($this->dsn, $options + ($isPooled ? [PDO::ATTR_EMULATE_PREPARES => true] : []));
    }

    /** Makes a user with a password and no rights, and gives its name. */
    public function addUser($password = 'hunter2')
    {
        $user = 'user_' . bin2hex(random_bytes(4));
        $this->column("CREATE USER $user " . ($this->kind === 'pgsql' ? 'PASSWORD' : 'IDENTIFIED BY') . " '$password'");
        return $user;
    }

    public function urlFor($user, $password = 'hunter2')
    {
        return str_replace('//test@', "//$user:" . rawurlencode($password) . '@', $this->url);
    }

    public function tables()
    {
        $schema = $this->kind === 'pgsql' ? 'public' : $this->name;
        return $this->column("SELECT table_name FROM information_schema.tables
            WHERE table_schema = '$schema' ORDER BY 1");
    }

    /** The ids of the connections to it, but for the one that asks. */
    public function sessions()
    {
        return $this->column($this->kind === 'pgsql'
            ? "SELECT pid FROM pg_stat_activity WHERE datname = current_database() AND pid <> pg_backend_pid()
                AND backend_type = 'client backend' ORDER BY 1"
            : 'SELECT id FROM information_schema.processlist WHERE db = database()
                AND id <> connection_id() ORDER BY 1');
    }

    /** Runs a statement on a connection of its own, and gives the first value of each row. */
    public function column($sql)
    {
        $statement = $this->pdo()->query($sql);
        return $statement->columnCount() ? $statement->fetchAll(PDO::FETCH_COLUMN) : [];
    }
}
