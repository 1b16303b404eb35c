--TEST--
retryFailed() in a transaction that stays open holds up only the entries that had failed
--FILE--
<?php

use mexti\Scheduler;

require __DIR__ . '/../support/sql.php';

on_each_database(function (Database $database, Scheduler $scheduler) {
    $scheduler->atMany('a', [1 => 1, 2]);
    $scheduler->reserve('a')->fail('No card');
    ($db = $database->pdo())->beginTransaction();
    same(1, $scheduler->through($db)->retryFailed('a'));
    same(true, $scheduler->reserve('a')->release(3600));
    $scheduler->at('a', 3, time() + 7200);
    $db->commit();
    same([3, 0, 0], counts($scheduler, 'a'));
});

echo 'ok';
?>
--EXPECT--
ok
