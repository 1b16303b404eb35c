--TEST--
In a reused child, each run that has called complete() counts by its own commit
--FILE--
<?php

use mexti\Scheduler;

require __DIR__ . '/../support/sql.php';

on_each_database(function (Database $database, Scheduler $own) {
    $database->column('CREATE TABLE effects (id INT)');
    $own->atMany('a', array_combine(range(1, 59), range(1, 59)));
    $worker = worker($database->url, with_pdo($database) . <<<'PHP'
        $scheduler->task('a', function (Run $run) use ($scheduler, $connect) {
            static $db;
            ($db ??= $connect())->beginTransaction();
            $db->exec("INSERT INTO effects VALUES ($run->id)");
            $run->id % 2 || $scheduler->through($db)->complete($run);
            match ([$run->id, $run->attempt]) {
                [20, 1] => $db->rollBack(),
                [30, 1] => $db->commit() && posix_kill(getmypid(), SIGKILL),
                [40, 1] => posix_kill(getmypid(), SIGKILL),
                [60, 1] => 'The transaction stays open',
                default => $db->commit(),
            };
        }, [0], reuse: 1000)->onFinish(fn (Run $run, $result) => $result->reason && note($run->id))
        PHP);
    eventually(fn () => counts($own, 'a') === [0, 0, 0]);
    $own->at('a', 60, 0);
    eventually(fn () => counts($own, 'a') === [0, 0, 0]);
    $worker->signal(SIGTERM);
    same("returned\n[0]", $worker->result());
    same([[20, 40, 60], 60], [notes(), total($own, 'a')]);
    same(range(1, 60), array_map('intval', $database->column('SELECT id FROM effects ORDER BY 1')));
});

echo 'ok';
?>
--EXPECT--
ok
