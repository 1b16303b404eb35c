--TEST--
A value's destructor finds the change complete, and may change the map
--FILE--
<?php

use mexti\PriorityMap;

require __DIR__ . '/../support/bootstrap.php';

$operations = [
    [fn ($map) => $map->set('a', 3), ['b', 'a']],
    [fn ($map) => $map->setValue('a', 0), ['a', 'b']],
    [fn ($map) => $map->remove('a'), ['b']],
    [fn ($map) => $map->extract(), ['b']],
    [fn ($map) => $map->extractUntil(1), ['b']],
    [fn ($map) => $map->clear(), []],
    [fn ($map) => [$map->extract($old), $map->extract($old)], []],
];
foreach ($operations as [$operation, $expected]) {
    $map = new PriorityMap();
    $map->set('a', 1, new OnDestruct(function () use ($map, &$seen) {
        $seen = array_keys(iterator_to_array($map));
        $map->clear();
        array_map($map->set(...), range(1, 500), range(1, 500));
        throw new LogicException();
    }));
    $map->set('b', 2);
    throws(LogicException::class, '', function () use ($operation, $map) {
        $operation($map);
    });
    same([$expected, range(1, 500)], [$seen, array_keys($map->extractUntil(INF))]);
}

echo 'ok';
?>
--EXPECT--
ok
