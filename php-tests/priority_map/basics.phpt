--TEST--
Entries are set, read, moved and extracted by id
--FILE--
<?php

use mexti\PriorityMap;

require __DIR__ . '/../support/bootstrap.php';

$map = new PriorityMap();
same([0, true, null, null], [count($map), $map->isEmpty(), $map->top(), $map->topPriority()]);
same(null, $map->set('b', 2, 'bee'));
$map->set('a', 1.5);
$map->set(7, 3, ['seven']);
same([3, false, 'a', 1.5], [count($map), $map->isEmpty(), $map->top(), $map->topPriority()]);
same(['bee', 2, true], [$map->get('b'), $map->priority('b'), $map->has('b')]);
same([null, true], [$map->get('a'), $map->has('a')]);

same([null, null, false], [$map->get('x'), $map->priority('x'), $map->has('x')]);
same([false, false, false, 3], [$map->move('x', 0), $map->setValue('x', 0), $map->remove('x'), count($map)]);

same([true, 7, ['seven']], [$map->move(7, 0), $map->top(), $map->get(7)]);
same([true, 7, 'new'], [$map->setValue(7, 'new'), $map->top(), $map->get(7)]);
$map->set(7, 9);
same([null, 9, 3], [$map->get(7), $map->priority(7), count($map)]);
same([true, false], [$map->remove('a'), $map->has('a')]);

same(['b', 'bee', 2], [$map->extract($value, $priority), $value, $priority]);
same([7, 9], [$map->extract(priority: $priority), $priority]);
same([null, null, null], [$map->extract($value, $priority), $value, $priority]);

$map->set('c', 1);
$map->clear();
same([0, false], [count($map), $map->has('c')]);

echo 'ok';
?>
--EXPECT--
ok
