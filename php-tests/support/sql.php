<?php

/** What the tests in sql/ include. */

use mexti\Scheduler;

require_once __DIR__ . '/scheduler.php';

Database::loadDrivers();

function kinds_of_database()
{
    return array_intersect(Database::KINDS, explode(' ', getenv('STORES') ?: 'pgsql mysql'));
}

/** Runs the test with a new database of each kind, and a scheduler that has made its tables there. */
function on_each_database($test)
{
    foreach (kinds_of_database() as $kind) {
        $database = new Database($kind);
        begin_on($kind);
        $test($database, with_tables($database));
    }
}

/** As on_each_database(), on servers that the test may harm, with the settings for each kind. */
function on_own_servers($test, $settings = [])
{
    foreach (kinds_of_database() as $kind) {
        $database = new Database(SqlServer::own($kind, ...$settings[$kind] ?? []));
        begin_on($kind);
        $test($database, $database->server);
        $database->server->kill();
    }
}

/** The time of an entry, in whole seconds. */
function due(Scheduler $scheduler, $id, $task = 'end')
{
    return $scheduler->dueAt($task, $id)?->getTimestamp();
}

/** Makes a connection give up on a locked row after a second. */
function impatient(PDO $db)
{
    $isPostgres = $db->getAttribute(PDO::ATTR_DRIVER_NAME) === 'pgsql';
    $db->exec($isPostgres ? "SET lock_timeout = '1s'" : 'SET innodb_lock_wait_timeout = 1');
    return $db;
}

/** Code for another process, in which $connect() then gives a new PDO. */
function with_pdo(Database $database)
{
    [$file, $dsn] = [var_export(__FILE__, true), var_export($database->dsn, true)];
    return "require_once $file; \$connect = fn () => new PDO($dsn, options: [PDO::ATTR_EMULATE_PREPARES => true]);";
}

/** For php-fpm, which has no dl(). */
function load_drivers_in_other_processes()
{
    @mkdir(scratch('ini'));
    file_put_contents(scratch('ini/pdo.ini'), preg_replace('/.+/', "extension=$0\n", Database::DRIVERS));
    putenv('PHP_INI_SCAN_DIR=' . scratch('ini'));
}
