--TEST--
Malformed serialized data is refused, and leaves the map as it was
--FILE--
<?php

use mexti\PriorityMap;

require __DIR__ . '/../support/bootstrap.php';

$cases = [
    ['the format version is missing', []],
    ['format version 2 is unknown', [2, false, [], [], []]],
    ['it must have five fields', [1, false, [], []]],
    ['it must have five fields', [1, false, [], [], [], []]],
    ['the order is not a bool', [1, 0, [], [], []]],
    ['the ids, priorities and values must be arrays of one length', [1, true, 'a', [], []]],
    ['the ids, priorities and values must be arrays of one length', [1, true, ['a'], [1], []]],
    ['an id is neither an integer nor a string', [1, true, ['a', 1.5], [1, 2], [1, 2]]],
    ['an id is listed twice', [1, true, [5, '5'], [1, 2], [1, 2]]],
    ['a priority is not a number', [1, true, ['a', 'b'], [1, NAN], [1, 2]]],
    ['a priority is not a number', [1, true, ['a', 'b'], [1, '2'], [1, 2]]],
];
$map = new PriorityMap();
foreach ($cases as [$cause, $data]) {
    $message = "Invalid serialized data for mexti\PriorityMap: $cause";
    throws(UnexpectedValueException::class, $message, fn () => $map->__unserialize($data));
    same([1, false, [], [], []], $map->__serialize());
}

// Entries that are out of order are put in order.
$map->__unserialize([1, false, ['b', 'a'], [2, 1], [null, null]]);
throws(UnexpectedValueException::class, '*the map is not empty', fn () => $map->__unserialize([1, false, [], [], []]));
same(['a' => null, 'b' => null], iterator_to_array($map));

mt_srand(4);
$map->set(3, 0.5, [$map, new stdClass()]);
[$stored, $loaded] = [serialize($map), 0];
for ($i = 0; $i < many(20_000); $i++) {
    try {
        $copy = @unserialize(substr_replace($stored, '0123abdiNrRs;'[mt_rand(0, 12)], mt_rand(25, strlen($stored) - 1), 1));
    } catch (Exception) {
        continue;
    }
    if ($copy) {
        same(count($copy), count($copy->extractUntil($copy->__serialize()[1] ? -INF : INF)));
        $loaded++;
    }
}
between(1, INF, $loaded);
collect_globals();

echo 'ok';
?>
--EXPECT--
ok
