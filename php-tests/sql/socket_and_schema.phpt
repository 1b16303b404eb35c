--TEST--
A URL may name a socket, and PostgreSQL's schema
--FILE--
<?php

use mexti\Scheduler;

require __DIR__ . '/../support/sql.php';

on_own_servers(function (Database $database, SqlServer $server) {
    $urls = $server->kind === 'pgsql'
        ? ["postgresql://test@:$server->port/$database->name?host=$server->folder", 'postgres://test@' . rawurlencode($server->folder) . ":$server->port/$database->name"]
        : ["mariadb://test@localhost/$database->name?unix_socket=$server->folder/socket", "mysql://test@/$database->name?socket=$server->folder/socket"];
    $urls[] = ' ' . str_replace(['sql:', '127.0.0.1'], ['SQL:', 'LocalHost'], $database->url) . "?serverVersion=15&charset=utf8\r\n";
    foreach ($urls as $index => $url) {
        (new Scheduler($url))->at('end', $index, 100);
    }
    same([3, 0, 0], counts(new Scheduler($database->url), 'end'));

    if ($server->kind === 'pgsql') {
        $database->column('CREATE SCHEMA shop');
        ($scheduler = new Scheduler("$database->url?search_path=shop"))->at('end', 1, 200);
        ($db = $database->pdo())->exec('SET search_path = shop');
        same([200, 100], [due($scheduler->through($db), 1), due(new Scheduler($database->url), 1)]);
    }
});
echo "ok\n";
?>
--EXPECT--
ok
