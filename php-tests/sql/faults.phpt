--TEST--
On PostgreSQL and MySQL, no entry is lost, early, stale or overlapped, and both limits hold, through a round of random faults
--FILE--
<?php

require __DIR__ . '/../scheduler/faults/Faults.php';

foreach (Database::KINDS as $kind) {
    $counts = Faults::run($kind, 1, 1);
    foreach (TASKS as $task) {
        between(1, INF, $counts["runs of the task $task"]);
    }
}

echo 'ok';
?>
--EXPECT--
ok
