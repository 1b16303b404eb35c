--TEST--
foreach walks a snapshot in the order of leaving
--FILE--
<?php

use mexti\PriorityMap;

require __DIR__ . '/../support/bootstrap.php';

$map = new PriorityMap();
same([], iterator_to_array($map));
foreach (['c' => 3, 9 => 1, 'b' => 2, 'a' => 2] as $id => $priority) {
    $map->set($id, $priority, "$id!");
}
$map->move('c', 1);
same($expected = [9 => '9!', 'c' => 'c!', 'b' => 'b!', 'a' => 'a!'], iterator_to_array($map));
same(4, count($map));
foreach ($map as $id => $value) {
    $map->clear();
    $seen[$id] = $value;
}
same($expected, $seen);

echo 'ok';
?>
--EXPECT--
ok
