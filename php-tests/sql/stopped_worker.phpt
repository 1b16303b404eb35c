--TEST--
A worker that was stopped in the middle of checking in holds up no other
--FILE--
<?php

use mexti\Scheduler;

require __DIR__ . '/../support/sql.php';

on_each_database(function (Database $database, Scheduler $scheduler) {
    $key = "'7:default:a'";
    $database->column("INSERT INTO mexti_workers VALUES ($key, 'stopped', 1, 1), ($key, 'dead', 1, 1)");
    $database->column("INSERT INTO mexti_worker_notes VALUES ($key, 'stopped', 'note'), ($key, 'dead', 'note')");
    ($db = $database->pdo())->beginTransaction();
    $db->exec("UPDATE mexti_workers SET until = 2 WHERE task = $key AND worker = 'stopped'");
    $db->exec("UPDATE mexti_worker_notes SET note = 'other' WHERE task = $key AND worker = 'stopped'");

    $scheduler->task('a', 'is_object', fork: false)->at('a', 1, 0);
    $scheduler->start();
    work_until(fn () => total($scheduler, 'a') === 1);
    $count = fn ($table) => (int) $database->column("SELECT count(*) FROM $table WHERE worker IN ('stopped', 'dead')")[0];
    same([1, 1], [$count('mexti_workers'), $count('mexti_worker_notes')]);
    finish($scheduler);
});

echo 'ok';
?>
--EXPECT--
ok
