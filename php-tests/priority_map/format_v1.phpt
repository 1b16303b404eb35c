--TEST--
What format version 1 stored is read whole, and is what is written
--FILE--
<?php

use mexti\PriorityMap;

require __DIR__ . '/../support/bootstrap.php';

$stored = trim(file_get_contents(__DIR__ . '/../fixtures/priority-map-v1.txt'));
same($stored, serialize($map = unserialize($stored)));
same([PHP_INT_MAX, 2.5, 2], [$map->priority(7), $map->priority('second'), $map->priority('fourth')]);
same([7 => null, 'second' => ['plan' => 'gold'], 'third' => 3, 'fourth' => 'last'], $map->extractUntil(2));

echo 'ok';
?>
--EXPECT--
ok
