--TEST--
A dump shows the entries in the order of leaving
--FILE--
<?php

use mexti\PriorityMap;

require __DIR__ . '/../support/bootstrap.php';

$map = new PriorityMap();
$map->set('self', 2.5, $map);
$map->set(4, 1, 'four');
same(
    'mexti\PriorityMap Object ( [highestFirst:mexti\PriorityMap:private] => [entries:mexti\PriorityMap:private] => Array ( '
        . '[4] => Array ( [priority] => 1 [value] => four ) '
        . '[self] => Array ( [priority] => 2.5 [value] => mexti\PriorityMap Object *RECURSION* ) ) ) ',
    preg_replace('/\s+/', ' ', print_r($map, true)),
);
$map->clear();

echo 'ok';
?>
--EXPECT--
ok
