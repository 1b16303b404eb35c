--TEST--
Setting an entry and pausing its task do not wait for each other's transaction
--FILE--
<?php

use mexti\Scheduler;

require __DIR__ . '/../support/sql.php';

on_each_database(function (Database $database, Scheduler $own) {
    $own->at('end', 1, 100);
    ($db = $database->pdo())->beginTransaction();
    $own->through($db)->pause('end');
    // The second changes nothing, which MySQL counts as no row.
    $own->at('end', 2, 200);
    $own->at('end', 2, 200);
    $db->rollBack();

    $db->beginTransaction();
    $own->through($db)->at('end', 3, 300);
    $own->pause('end');
    $db->commit();
    same([100, 200, 300], array_map(fn ($id) => due($own, $id), [1, 2, 3]));
    same([[3, 0, 0], true], [counts($own, 'end'), $own->status('end')['end']['paused']]);
});
echo "ok\n";
?>
--EXPECT--
ok
