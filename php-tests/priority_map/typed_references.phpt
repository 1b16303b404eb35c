--TEST--
An entry stays in its place if a typed property refuses what extract() writes to it
--FILE--
<?php

use mexti\PriorityMap;

require __DIR__ . '/../support/bootstrap.php';

$box = new class {
    public int $int = 0;
    public array $array = [];
};
foreach ([false, true] as $highestFirst) {
    $map = new PriorityMap($highestFirst);
    $map->set('a', 1, '12');
    $map->set('b', 1, '13');
    $value = 'untouched';
    throws(TypeError::class, 'Cannot assign string to reference*', fn () => $map->extract($box->array));
    throws(TypeError::class, 'Cannot assign int to reference*', function () use ($map, $box, &$value) {
        $map->extract($value, $box->array);
    });
    $box->int = 7;
    throws(TypeError::class, 'Cannot assign int to reference*', fn () => $map->extract($box->int, $box->array));
    same(7, $box->int);
    same(['untouched', ['a' => '12', 'b' => '13'], 1], [$value, iterator_to_array($map), $map->priority('a')]);
    same(['a', 12], [$map->extract($box->int), $box->int]);
}

echo 'ok';
?>
--EXPECT--
ok
