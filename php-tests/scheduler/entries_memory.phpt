--TEST--
An iterator over entries gives back all of its memory
--FILE--
<?php

use mexti\Scheduler;

require __DIR__ . '/../support/bootstrap.php';

$scheduler = new Scheduler('sqlite::memory:');
$list = function ($times) use ($scheduler) {
    for ($i = 0; $i < many($times); $i++) {
        $scheduler->entries('a');
    }
    return resident_mib();
};
[$before, $after] = [$list(1000), $list(30_000)];
same(true, UNDER_VALGRIND || $after - $before < 0.75);

echo 'ok';
?>
--EXPECT--
ok
