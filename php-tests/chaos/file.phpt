--TEST--
Daemons on one file lock never overlap or leave it stale, whatever is killed or stopped
--FILE--
<?php

require __DIR__ . '/../support/bootstrap.php';
require __DIR__ . '/Chaos.php';

$counts = Chaos::run('file', faults: 12, seed: 1);
same(6, count(preg_grep('/^(killed|stopped)/', array_keys($counts))));

echo 'ok';
?>
--EXPECT--
ok
