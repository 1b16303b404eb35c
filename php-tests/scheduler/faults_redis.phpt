--TEST--
On Redis, no entry is lost, early, stale or overlapped while processes are killed and stopped at random
--FILE--
<?php

require __DIR__ . '/faults/Faults.php';

$counts = Faults::run('redis', 3, 1);
foreach (['forked', 'direct', 'follow', 'cron'] as $task) {
    between(2, INF, $counts["runs of the task $task"]);
}

echo 'ok';
?>
--EXPECT--
ok
