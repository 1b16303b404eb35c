--TEST--
A call through a PDO joins its transaction or savepoint, is undone with it, and never ends it
--FILE--
<?php

use mexti\Cron;
use mexti\Scheduler;

require __DIR__ . '/../support/sql.php';

on_each_database(function (Database $database, Scheduler $own) {
    // Any use of its own connection would fail.
    $through = (new Scheduler("{$database->url}_missing"))->through($db = $database->pdo());
    $db->exec('CREATE TABLE orders (id INT)');

    $through->at('end', 'alone', 100);
    same([false, 100], [$db->inTransaction(), due($own, 'alone')]);

    $changeAll = function () use ($db, $through) {
        $db->beginTransaction();
        $db->exec('INSERT INTO orders VALUES (1)');
        $through->at('end', 1, 200, 'payload');
        $through->atMany('end', [2 => 200, 3 => 200]);
        same([true, false], [$through->add('end', 4, 200), $through->add('end', 4, 300)]);
        same([true, true, true], [$through->move('end', 2, 300), $through->cancel('end', 3), $through->cancel('end', 'alone')]);
        $through->push('mail', 'hello');
        $through->repeat('bill', 1, new Cron('@daily'));
        $through->pause('mail');
        same([true, 300, 'payload'], [$db->inTransaction(), due($through, 2), $through->entry('end', 1)->payload]);
        same([3, 0, 0], counts($through, 'end'));
    };
    $ids = fn ($task) => array_column(iterator_to_array($own->entries($task), false), 'id');
    $seen = fn () => [$ids('end'), count($ids('mail')), $ids('bill'), $own->status()['mail']['paused'] ?? false, $database->column('SELECT * FROM orders')];

    $changeAll();
    same([['alone'], 0, [], false, []], $seen());
    $db->rollBack();
    same([['alone'], 0, [], false, []], $seen());
    $changeAll();
    $db->commit();
    same([[1, 4, 2], 1, [1], true, [1]], $seen());

    // Begun by SQL, as frameworks do for nested transactions.
    $db->exec('BEGIN');
    $through->at('end', 'kept', 400);
    $db->exec('SAVEPOINT inner_one');
    $through->at('end', 'undone', 400);
    $through->cancel('end', 'kept');
    same(4, $through->clear('end'));
    $db->exec('ROLLBACK TO SAVEPOINT inner_one');
    $through->move('end', 'kept', 500);
    $db->exec('COMMIT');
    same([[1, 4, 2, 'kept'], 500], [$ids('end'), due($own, 'kept')]);

    // Another namespace stays apart.
    (new Scheduler($database->url, 'other'))->through($db)->at('end', 1, 900);
    same([200, 900], [due($own, 1), due(new Scheduler($database->url, 'other'), 1)]);

    if ($database->kind === 'mysql') {
        $manual = $database->pdo([PDO::ATTR_AUTOCOMMIT => false]);
        $own->through($manual)->repeat('end', 'manual', new Cron('@daily'));
        $manual->exec('ROLLBACK');
        same(null, $own->entry('end', 'manual'));
    }
});
echo "ok\n";
?>
--EXPECT--
ok
