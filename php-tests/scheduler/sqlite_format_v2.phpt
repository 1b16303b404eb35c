--TEST--
A file of format version 2 opens whole, and only repeat() moves a file to it
--FILE--
<?php

use mexti\Scheduler;

require __DIR__ . '/../support/sql_fixture.php';

$path = scratch('fixture.db');
exec("sqlite3 $path < " . escapeshellarg(__DIR__ . '/../fixtures/scheduler-v2.sql'));
// So that the lease has lapsed, however long this host has been up.
exec("sqlite3 $path 'UPDATE leases SET renewed = 1, until = 2'");
check_sql_fixture(new Scheduler("sqlite:$path"));

$scheduler = new Scheduler('sqlite:' . ($path = scratch('tasks.db')));
$scheduler->push('a');
same('1', exec("sqlite3 $path 'PRAGMA user_version'"));
$scheduler->repeat('a', 1, new DateInterval('P1D'));
same('2', exec("sqlite3 $path 'PRAGMA user_version'"));

echo 'ok';
?>
--EXPECT--
ok
