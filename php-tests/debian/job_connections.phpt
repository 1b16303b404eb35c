--TEST--
Without inheritSockets no job reads another's rows, through PDO, phpredis or Laravel's DB
--FILE--
<?php

require __DIR__ . '/../support/bootstrap.php';
require __DIR__ . '/../support/Database.php';
require __DIR__ . '/../support/RedisServer.php';

[$postgres, $redis] = [new Database('pgsql'), new RedisServer()];
$extensions = array_map(fn ($name) => "extension=$name", ['pdo', 'pdo_pgsql', 'igbinary', 'redis', 'mbstring']);
$script = Script::start("[\$dsn, \$name, \$port, \$redisPort] = ['$postgres->dsn', '$postgres->name', $postgres->port, $redis->port];" . <<<'PHP'
    require '/usr/share/php/Illuminate/Database/autoload.php';
    $laravel = new Illuminate\Database\Capsule\Manager();
    $laravel->addConnection(['driver' => 'pgsql', 'host' => '127.0.0.1', 'port' => $port, 'database' => $name, 'username' => 'test']);
    ($redis = new Redis())->connect('127.0.0.1', $redisPort);
    $persistent = fn () => new PDO($dsn, options: [PDO::ATTR_PERSISTENT => true]);
    [$pdo, $db] = [new PDO($dsn), $laravel->getConnection()];
    $pdo->exec('BEGIN; CREATE TABLE orders (id int); INSERT INTO orders VALUES (7)');
    $sessions = fn () => [
        $pdo->query('SELECT pg_backend_pid()')->fetchColumn(),
        $persistent()->query('SELECT pg_backend_pid()')->fetchColumn(),
        $db->selectOne('SELECT pg_backend_pid() AS id')->id,
        $redis->rawCommand('CLIENT', 'ID'),
    ];
    $before = $sessions();

    // Each gives back the number that it is sent, unless answers get mixed up.
    $echoes = [
        'PDO' => fn ($n) => $pdo->query("SELECT $n")->fetchColumn(),
        'persistent PDO' => fn ($n) => $persistent()->query("SELECT $n")->fetchColumn(),
        'Laravel' => fn ($n) => $db->selectOne("SELECT $n AS n")->n,
        'phpredis' => fn ($n) => (int) $redis->echo("$n"),
    ];
    $report = function ($name, $echo, $first) {
        $task = fn () => print(count(array_filter(range($first, $first + 299), fn ($n) => $echo($n) !== $n)) . ' wrong');
        (new Job($task, timeout: 120, capture: true, inheritSockets: false))
            ->onFinish(fn ($result) => print("$name: " . ($result->output ?: strtok($result->reason, ':')) . "\n"))
            ->start();
    };
    foreach ($echoes as $name => $echo) {
        $report($name, $echo, 1000);
        $report($name, $echo, 2000);
        same(range(1, 300), array_map($echo, range(1, 300)));
        Timer::loop();
    }

    // A hook spares Laravel the failed query by which it would find out.
    Illuminate\Support\Facades\DB::swap($laravel->getDatabaseManager());
    Job::onFork(fn () => Illuminate\Support\Facades\DB::purge());
    $report('purged', fn ($n) => $laravel->getConnection()->selectOne("SELECT $n AS n")->n, 1);
    Timer::loop();

    same($before, $sessions());
    $pdo->exec('COMMIT');
    same(7, $db->selectOne('SELECT id FROM orders')->id);
    PHP, $extensions);
same(<<<'TEXT'
    PDO: Uncaught PDOException
    PDO: Uncaught PDOException
    persistent PDO: 0 wrong
    persistent PDO: 0 wrong
    Laravel: 0 wrong
    Laravel: 0 wrong
    phpredis: 0 wrong
    phpredis: 0 wrong
    purged: 0 wrong
    [0]
    TEXT, $script->result());

echo 'ok';
?>
--EXPECT--
ok
