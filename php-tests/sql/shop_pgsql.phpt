--TEST--
Under faults on PostgreSQL, no order of the shop ends early or stays open, and each month is billed once
--FILE--
<?php

require __DIR__ . '/../support/sql.php';
require __DIR__ . '/shop/ShopFaults.php';

$counts = ShopFaults::run('pgsql', 5, 1);
foreach (['orders ended', 'top-ups', 'months billed', 'requests killed', 'workers killed', 'servers killed'] as $what) {
    $counts[$what] > 0 || fail("no $what in " . json_encode($counts));
}
echo "ok\n";
?>
--EXPECT--
ok
