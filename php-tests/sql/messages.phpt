--TEST--
What is wrong with a database is named without its password, and nothing is changed
--FILE--
<?php

use mexti\Scheduler;
use mexti\StoreException;

require __DIR__ . '/../support/sql.php';

file_put_contents($rules = scratch('hba.conf'), "host all test all trust\nhost all all all scram-sha-256\n");

function refused($cause, $url, Database $database)
{
    $before = $database->tables();
    $scheduler = new Scheduler($url);
    $error = throws(StoreException::class, "Cannot use the store $database->kind://127.0.0.1:$cause", fn () => $scheduler->at('end', 1, 200));
    // It needs a person, so a worker does not wait for it to pass.
    $worker = process($url, '$scheduler->task("end", "time")->run();');
    like("*Uncaught mexti\\StoreException: Cannot use the store *$cause*[255]", $output = $worker->result());
    same(false, str_contains($output . $error->getMessage() . print_r([$scheduler, $error->getTrace()[0]], true), 'hunter'));
    same($before, $database->tables());
}

on_own_servers(function (Database $database, SqlServer $server) {
    [$isPostgres, $user] = [$server->kind === 'pgsql', $database->addUser()];
    $url = $database->urlFor($user);
    refused($isPostgres ? '*password authentication failed*' : '*Access denied*', $database->urlFor($user, 'hunter3'), $database);
    refused($isPostgres ? '*password missing' : '*Access denied*', $database->urlFor($user, ''), $database);
    refused($isPostgres ? '*does not exist' : '*Unknown database*', "{$database->url}_x", $database);

    // MySQL checks a user's rights before it looks for the table.
    $isPostgres || $database->column("GRANT SELECT ON $database->name.* TO $user");
    $cannotMake = "*cannot make its tables: *denied*mexti schema $server->kind*";
    refused($isPostgres ? $cannotMake : '*command denied*', $url, $database);
    $writer = $database->addUser();
    $isPostgres || $database->column("GRANT SELECT, INSERT, UPDATE, DELETE ON $database->name.* TO $writer");
    refused($cannotMake, $database->urlFor($writer), $database);
    ($own = with_tables($database))->at('end', 1, 100);
    $isPostgres && $database->column("GRANT SELECT ON ALL TABLES IN SCHEMA public TO $user");
    refused('*denied*mexti_*', $url, $database);
    same([1, 0, 0], counts(new Scheduler($url), 'end'));

    $database->column('UPDATE mexti_format SET version = 99');
    refused($newer = '*its format has version 99, which needs a newer mexti', $database->url, $database);
    throws(StoreException::class, $newer, $own->status(...));
    throws(StoreException::class, $newer, fn () => $own->through($database->pdo())->cancel('end', 1));
    $database->column('UPDATE mexti_format SET version = 1');
    same(100, due($own, 1));

    foreach (['mexti_entries', 'mexti_format', 'mexti_history'] as $table) {
        ($foreign = new Database($server))->column("CREATE TABLE $table (theirs INT)");
        refused("*tables whose names begin with mexti_, but which are not mexti's*", $foreign->url, $foreign);
    }
}, ['pgsql' => ["hba_file=$rules"]]);

// The port is that of the other kind of server.
$mysql = SqlServer::shared('mysql');
throws(StoreException::class, 'Cannot use the store pgsql:*', (new Scheduler("pgsql://test:hunter2@127.0.0.1:$mysql->port/test"))->status(...));

if (getenv('SQL_SERVERS') !== 'conda') {
    $old = new Database(SqlServer::own('mysql', 'version=10.5.9-MariaDB'));
    refused('*the server has version 10.5.9-MariaDB, and mexti needs MariaDB 10.6 or later', $old->url, $old);
}

$error = throws(ValueError::class, '*#1 ($store) must be a URL such as mysql://*percent-encoded', fn () => new Scheduler('mysql://root:hunter/2@db/shop'));
same(false, str_contains($error->getMessage() . print_r($error->getTrace()[0], true), 'hunter'));
echo "ok\n";
?>
--EXPECT--
ok
