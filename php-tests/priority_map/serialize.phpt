--TEST--
A map survives serialize() with its order, its ties and its cycles
--FILE--
<?php

use mexti\PriorityMap;

require __DIR__ . '/../support/bootstrap.php';

$map = new PriorityMap(true);
$map->set('b', 1, $shared = new stdClass());
$map->set('a', 1, $shared);
$map->set(3, 1.5, $map);
$copy = unserialize(serialize($map));
same([$copy, $copy->get('a'), 1.5], [$copy->get(3), $copy->get('b'), $copy->topPriority()]);
$copy->set('c', 1);
same([3, 'b', 'a', 'c'], array_keys($copy->extractUntil(1)));
same(0, count(unserialize(serialize($copy))));
$map->clear();

echo 'ok';
?>
--EXPECT--
ok
