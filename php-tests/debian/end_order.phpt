--TEST--
The manual's handler ends no order that was topped up, and mends a deadline that a dead request has left behind
--EXTENSIONS--
pdo
pdo_sqlite
--FILE--
<?php

use mexti\Run;
use mexti\Scheduler;

require __DIR__ . '/../support/scheduler.php';
require __DIR__ . '/../support/manual.php';
require php_file('handler.php', sample('scheduler.md', 'function endOrder('));

[$db, $until] = [new PDO('sqlite::memory:'), time() + 3600];
$db->exec('CREATE TABLE orders (id INTEGER, paid_until INTEGER, open INTEGER)');
$db->exec("INSERT INTO orders VALUES (1, 5, 1), (2, 5, 1), (3, $until, 1)");
$scheduler = new Scheduler('sqlite:' . scratch('tasks.db'));
$scheduler->atMany('end-order', array_fill(1, 4, 5));
$scheduler->task('end-order', function (Run $run) use ($db, $scheduler, $until) {
    if ($run->id === 2) {
        $db->exec("UPDATE orders SET paid_until = $until WHERE id = 2");
        $scheduler->at('end-order', 2, $until);
    }
    endOrder($db, $scheduler, $run->id);
}, fork: false)->start();
work_until(fn () => total($scheduler, 'end-order') === 4);
finish($scheduler);

same([1 => 0, 2 => 1, 3 => 1], $db->query('SELECT id, open FROM orders')->fetchAll(PDO::FETCH_KEY_PAIR));
same([null, $until, $until, null], array_map(fn ($id) => $scheduler->dueAt('end-order', $id)?->getTimestamp(), range(1, 4)));

echo 'ok';
?>
--EXPECT--
ok
