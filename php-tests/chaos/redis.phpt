--TEST--
Daemons on one redis lock never overlap or leave it stale, whatever is killed or stopped
--FILE--
<?php

require __DIR__ . '/../support/bootstrap.php';
require __DIR__ . '/Chaos.php';

$counts = Chaos::run('redis', faults: 16, seed: 1);
same(8, count(preg_grep('/^(killed|stopped)/', array_keys($counts))));

echo 'ok';
?>
--EXPECT--
ok
