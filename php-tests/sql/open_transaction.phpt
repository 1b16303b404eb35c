--TEST--
A transaction that stays open for several leases holds up only the entries that it has touched
--FILE--
<?php

use mexti\Scheduler;

require __DIR__ . '/../support/sql.php';

on_each_database(function (Database $database, Scheduler $own) {
    $gate = var_export(scratch("$database->kind-gate"), true);
    $own->atMany('batch', array_fill(1, 20, 0));
    $own->atMany('limited', array_fill(1, 5, 0));
    ($db = $database->pdo())->beginTransaction();
    $through = $own->through($db);
    $through->move('batch', 1, 1);
    $through->move('limited', 1, 1);

    $worker = process($database->url, "
        \$handler = function (Run \$run) {
            note(\$run->task, \$run->id, \$run->due->getTimestamp());
            \$run->id === 2 && eventually(fn () => file_exists($gate));
        };
        \$scheduler->task('limited', \$handler, maxRunning: 1)->task('batch', \$handler, fork: false)->run();", lease: 1);
    $ran = fn ($task) => array_column(array_filter(notes(), fn ($note) => $note[0] === $task), 1);

    // It also takes entries that a worker has claimed, and so can't settle.
    eventually(fn () => in_array(2, $ran('batch')));
    $through->at('batch', 2, 5);
    touch(scratch("$database->kind-gate"));
    eventually(fn () => count($ran('batch')) === 19 && count($ran('limited')) === 4);

    for ($end = clock() + 3, $id = 100; clock() < $end; $id++, pause(0.2)) {
        $own->at('batch', $id, 0);
        $own->at('limited', $id, 0);
        eventually(fn () => in_array($id, $ran('batch')) && in_array($id, $ran('limited')));
    }
    $before = notes();
    same($before, array_values(array_unique($before, SORT_REGULAR)));
    same([false, false], [in_array(1, $ran('batch')), in_array(1, $ran('limited'))]);

    $db->commit();
    eventually(fn () => counts($own, 'batch') === [0, 0, 0] && counts($own, 'limited') === [0, 0, 0]);
    $after = array_slice(notes(), count($before));
    sort($after);
    same([['batch', 1, 1], ['batch', 2, 5], ['limited', 1, 1]], $after);
    $worker->signal(SIGTERM);
    same('[0]', $worker->result());
});
echo "ok\n";
?>
--EXPECT--
ok
