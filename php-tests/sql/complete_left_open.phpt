--TEST--
While a completion is in doubt, the later runs of its reused child keep their lease and are recorded
--FILE--
<?php

use mexti\Run;
use mexti\Scheduler;

require __DIR__ . '/../support/sql.php';

on_each_database(function (Database $database, Scheduler $scheduler) {
    $handler = function (Run $run) use ($scheduler, $database) {
        static $db;
        note($run->id);
        $db ??= $database->pdo();
        $run->id === 20 && $db->beginTransaction() && $scheduler->through($db)->complete($run);
        $run->id === 20 && $run->task === 'locked by another' && $db->rollBack();
        $run->id === 21 && pause($run->task === 'left open' ? 2.0 : 0.3);
    };
    $scheduler->onFinish(fn () => null);
    foreach (['left open', 'locked by another'] as $task) {
        begin_on("$database->kind, $task");
        $scheduler->atMany($task, array_combine(range(10, 39), range(10, 39)));
        $scheduler->task($task, $handler, [], reuse: 100)->start();
        if ($task === 'locked by another') {
            work_until(fn () => in_array(21, notes()));
            ($other = $database->pdo())->beginTransaction();
            $scheduler->through($other)->cancel($task, 20);
            work_until(fn () => total($scheduler, $task) === 29);
            $other->rollBack();
        }
        work_until(fn () => counts($scheduler, $task) === [0, 0, 1]);
        $runs = notes();
        sort($runs);
        same(range(10, 39), $runs);
        like('*complete()*', $scheduler->entry($task, 20)->lastError);
    }
    finish($scheduler);
});

echo 'ok';
?>
--EXPECT--
ok
