--TEST--
A cycle through a value is collected
--FILE--
<?php

use mexti\PriorityMap;

require __DIR__ . '/../support/bootstrap.php';

$links = [
    'itself' => fn ($map) => $map->set(1, 1, $map),
    'an array' => fn ($map) => $map->set(1, 1, ['a' => 1, 'b' => [[$map]]]),
    'a long array' => fn ($map) => $map->set(1, 1, [...range(1, 100), $map]),
    'a closure' => fn ($map) => $map->setValue('plain', fn () => $map),
    'a clone' => fn ($map) => [$map->set(1, 1, $box = new stdClass()), $box->maps = [$map, clone $map]],
    'a later write to a reference' => function ($map) {
        $map->set(1, 1, [&$later]);
        $later = $map;
    },
    'what is left of many' => function ($map) {
        array_map(fn ($id) => $map->set($id, $id, [$map]), range(1, 1000));
        $map->extractUntil(999);
    },
];
foreach ($links as $name => $link) {
    $map = new PriorityMap();
    $map->set('plain', 0, range(1, 3));
    $link($map);
    $weak = WeakReference::create($map);
    gc_collect_cycles();
    $map = null;
    $weak->get() || fail("$name is no cycle");
    gc_collect_cycles();
    $weak->get() && fail("$name is not collected");
}

// A destructor in a small array runs before anything of the cycle is freed.
$map = new PriorityMap();
$weak = WeakReference::create($map);
$map->set('self', 1, $map);
$map->set('nested', 2, [[new OnDestruct(function () use ($weak, &$count) {
    $count = count($weak->get());
})]]);
$map = null;
gc_collect_cycles();
same([2, null], [$count, $weak->get()]);

echo 'ok';
?>
--EXPECT--
ok
