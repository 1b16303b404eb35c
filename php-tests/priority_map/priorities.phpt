--TEST--
Priorities are ordered exactly, and come back as they were given
--FILE--
<?php

use mexti\PriorityMap;

require __DIR__ . '/../support/bootstrap.php';

$rising = [-INF, PHP_INT_MIN, PHP_INT_MIN + 1, -0.5, 0, 5e-324, 2.0 ** 53, 2 ** 53 + 1, PHP_INT_MAX - 1, PHP_INT_MAX, 2.0 ** 63, INF];
foreach ([false, true] as $highestFirst) {
    $map = new PriorityMap($highestFirst);
    foreach ([7, 2, 11, 0, 9, 4, 1, 8, 5, 10, 3, 6] as $id) {
        $map->set($id, $rising[$id]);
        same($rising[$id], $map->priority($id));
    }
    foreach ($highestFirst ? array_reverse($rising, true) : $rising as $id => $priority) {
        same([$priority, [$id => null]], [$map->topPriority(), $map->extractUntil($priority)]);
    }

    // These tie, so they leave in the order of their last set() or move().
    foreach (['a' => 0.0, 'b' => -0.0, 'c' => 0, 'd' => 0, 'e' => 0] as $id => $zero) {
        $map->set($id, $zero);
    }
    $map->move('a', 0.0);
    $map->set('d', -0.0);
    $map->setValue('b', 1);
    for ($left = []; $id = $map->extract(priority: $priority);) {
        $left[] = "$id " . var_export($priority, true);
    }
    same(['b -0.0', 'c 0', 'e 0', 'a 0.0', 'd -0.0'], $left);
}

echo 'ok';
?>
--EXPECT--
ok
