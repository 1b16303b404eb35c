--TEST--
The dashboard's pages and actions work on the database servers
--FILE--
<?php

putenv('STORES=' . (getenv('STORES') ?: 'pgsql mysql'));
require __DIR__ . '/../dashboard/each_action.php';

echo 'ok';
?>
--EXPECT--
ok
