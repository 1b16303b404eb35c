--TEST--
On SQLite, no entry is lost, early, stale or overlapped, and both limits hold, through a round of random faults
--FILE--
<?php

require __DIR__ . '/faults/Faults.php';

$counts = Faults::run('sqlite', 1, 1);
foreach (TASKS as $task) {
    between(1, INF, $counts["runs of the task $task"]);
}

echo 'ok';
?>
--EXPECT--
ok
