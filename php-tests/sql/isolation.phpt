--TEST--
Requests wait only for the entries that another has touched, at any isolation
--FILE--
<?php

use mexti\Cron;
use mexti\Scheduler;
use mexti\StoreException;

require __DIR__ . '/../support/sql.php';

on_each_database(function (Database $database, Scheduler $own) {
    $begin = function ($level) use ($database, $own) {
        $db = $database->pdo();
        $isPostgres = $database->kind === 'pgsql';
        $isPostgres || impatient($db)->exec("SET TRANSACTION ISOLATION LEVEL $level");
        $db->beginTransaction();
        $isPostgres && $db->exec("SET TRANSACTION ISOLATION LEVEL $level; SET LOCAL lock_timeout = '1s'");
        // This takes the snapshot.
        ($through = $own->through($db))->dueAt('other', 0);
        return [$db, $through];
    };

    foreach (['READ COMMITTED', 'REPEATABLE READ'] as $task) {
        $own->atMany($task, ['m1' => 100, 'm2' => 100]);
        $requests = [1 => $begin($task), 2 => $begin($task)];
        // Neighbouring ids, of which most do not exist, and a task that is new to both.
        foreach ([
            fn ($through, $n) => same(false, $through->cancel($task, "a$n")),
            fn ($through, $n) => same(false, $through->move($task, "b$n", 100)),
            fn ($through, $n) => same(false, $through->retry($task, "c$n")),
            fn ($through, $n) => $through->at($task, "d$n", 100),
            fn ($through, $n) => same(true, $through->add($task, "e$n", 100)),
            fn ($through, $n) => $through->repeat($task, "f$n", new Cron('@daily')),
            fn ($through, $n) => $through->push($task),
            fn ($through, $n) => same(true, $through->cancel($task, "m$n")),
            fn ($through, $n) => $through->at("new $task", $n, 100),
        ] as $write) {
            array_map($write, array_column($requests, 1), [1, 2]);
        }
        array_map(fn ($request) => $request[0]->commit(), $requests);
        same([[8, 0, 0], [2, 0, 0]], [counts($own, $task), counts($own, "new $task")]);

        // An add() that is false holds the entry.
        [[$db, $first], [$other, $second]] = [$begin($task), $begin($task)];
        same(false, $first->add($task, 'd1', 200));
        throws(StoreException::class, '*imeout*', fn () => $second->cancel($task, 'd1'));
        [$db->commit(), $other->rollBack()];
    }

    // A write is about the entry as it is now, or fails so that the transaction is repeated.
    foreach (['REPEATABLE READ', 'SERIALIZABLE'] as $level) {
        $own->at('stale', 'gone', 100);
        [$db, $through] = $begin($level);
        $own->cancel('stale', 'gone');
        try {
            same(false, $through->move('stale', 'gone', 200));
            $db->commit();
        } catch (StoreException $e) {
            like('*40001*', $e->getPrevious()->getCode());
            $db->rollBack();
        }
        same(null, due($own, 'gone', 'stale'));

        [$db, $through] = $begin($level);
        $through->at('stale', $level, 300);
        same([true, true], [$through->move('stale', $level, 400), $db->commit()]);
        same(400, due($own, $level, 'stale'));
    }
});
echo "ok\n";
?>
--EXPECT--
ok
