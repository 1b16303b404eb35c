--TEST--
extractUntil() takes the entries up to a bound and a limit, whatever share of the map they are
--FILE--
<?php

use mexti\PriorityMap;

require __DIR__ . '/../support/bootstrap.php';

mt_srand(3);
foreach ([1, -1] as $sign) {
    foreach ([[-1, null], [0, null], [10, null], [40, null], [99, null], [99, 0], [99, 5], [99, 900], [3, 900]] as [$bound, $limit]) {
        [$map, $priorities] = [new PriorityMap($sign < 0), []];
        for ($i = 0; $i < 2000; $i++) {
            $map->set($id = $i % 2 ? $i : "id$i", $sign * $priorities[$id] = mt_rand(0, 99), [$id]);
        }
        asort($priorities);
        $due = array_keys(array_slice(array_filter($priorities, fn ($at) => $at <= $bound), 0, $limit, true));
        same(array_combine($due, array_chunk($due, 1)), $map->extractUntil($sign * $bound, $limit));

        array_map(fn ($id) => same(false, $map->has($id)), $due);
        foreach (array_slice($priorities, count($due), null, true) as $id => $priority) {
            same([$sign * $priority, [$id], $id], [$map->priority($id), $map->get($id), $map->extract()]);
        }
        same(0, count($map));
    }
}

echo 'ok';
?>
--EXPECT--
ok
