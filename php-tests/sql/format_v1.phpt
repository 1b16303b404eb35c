--TEST--
Tables of format version 1 open whole
--FILE--
<?php

use mexti\Scheduler;

require __DIR__ . '/../support/sql.php';
require __DIR__ . '/../support/sql_fixture.php';

foreach (['pgsql', 'mysql'] as $kind) {
    begin_on($kind);
    $database = new Database($kind);
    $db = $database->pdo();
    array_map($db->exec(...), explode(";\n", trim(file_get_contents(__DIR__ . "/../fixtures/scheduler-$kind-v1.sql"))));
    // So that the lease has lapsed, whatever the date is.
    $db->exec('UPDATE mexti_leases SET until = 1');
    check_sql_fixture(new Scheduler($database->url));
}

echo 'ok';
?>
--EXPECT--
ok
