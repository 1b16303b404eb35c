--TEST--
In a deadlock one request gets the driver's error, and repeats its transaction
--FILE--
<?php

use mexti\Scheduler;

require __DIR__ . '/../support/sql.php';

on_each_database(function (Database $database, Scheduler $own) {
    $own->atMany('end', ['a' => 0, 'b' => 0]);
    $request = fn ($first, $second, $time) => process($database->url, with_pdo($database) . "
        \$through = \$scheduler->through(\$db = \$connect());
        for (\$try = 1;; \$try++) {
            try {
                \$db->beginTransaction();
                \$through->at('end', '$first', $time);
                \$try === 1 && (print \"holding\n\") && fgets(STDIN);
                \$through->at('end', '$second', $time);
                exit(\$db->commit() ? 0 : 1);
            } catch (mexti\StoreException \$e) {
                note(\$e->getMessage(), get_class(\$e->getPrevious()), \$e->getPrevious()->getCode(), $time);
                \$db->inTransaction() && \$db->rollBack();
                pause(0.3);
            }
        }");
    $requests = [$request('a', 'b', 100), $request('b', 'a', 200)];
    array_map(fn ($request) => same('holding', $request->line()), $requests);
    array_map(fn ($request) => $request->tell(), $requests);
    array_map(fn ($request) => same('[0]', $request->result()), $requests);

    same(1, count(notes()));
    [[$message, $class, $code, $time]] = notes();
    like('Cannot use the store *eadlock*', $message);
    same([PDOException::class, $database->kind === 'pgsql' ? '40P01' : '40001'], [$class, $code]);
    same([$time, $time], [due($own, 'a'), due($own, 'b')]);
});
echo "ok\n";
?>
--EXPECT--
ok
