--TEST--
A clone has the same entries and order, and goes its own way
--FILE--
<?php

use mexti\PriorityMap;

require __DIR__ . '/../support/bootstrap.php';

$map = new PriorityMap(true);
foreach (['a' => 1, 'b' => 2, 'c' => 1, 'd' => 0] as $id => $priority) {
    $map->set(str_repeat($id, 2), $priority, $object = new stdClass());
}
$map->move('dd', 1);
$copy = clone $map;
same([true, $object], [$copy == $map, $copy->get('dd')]);
$copy->set('ee', 1);
$map->remove('bb');
same([false, ['aa', 'cc', 'dd']], [$copy == $map, array_keys($map->extractUntil(0))]);
same(['bb', 'aa', 'cc', 'dd', 'ee'], array_keys($copy->extractUntil(0)));
same([true, false], [$copy == $map, $copy == new PriorityMap()]);

echo 'ok';
?>
--EXPECT--
ok
