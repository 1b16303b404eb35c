--TEST--
Ids are array keys
--FILE--
<?php

use mexti\PriorityMap;

require __DIR__ . '/../support/bootstrap.php';

$ids = [
    5, '5', '05', '5.0', ' 5', '5 ', '+5', '-5', -5, '-0', 0, '0', '', '-', "a\0b", "a\0c", 'A', 'a', "\xff", '1e3', 1000,
    PHP_INT_MAX, (string) PHP_INT_MAX, '9223372036854775808', PHP_INT_MIN, (string) PHP_INT_MIN, str_repeat('9', 32),
];
[$map, $array] = [new PriorityMap(), []];
foreach ($ids as $place => $id) {
    $map->set($id, $place, $place);
    unset($array[$id]);
    $array[$id] = $place;
}
foreach ($ids as $id) {
    same($array[$id], $map->get(is_string($id) ? strrev(strrev($id)) : $id));
}
same($array, (clone $map)->extractUntil(INF));
same(array_keys($array), array_map(fn () => $map->extract(), array_keys($array)));

echo 'ok';
?>
--EXPECT--
ok
