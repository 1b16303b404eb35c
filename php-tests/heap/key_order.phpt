--TEST--
KeyNodes compare exactly, and equal keys leave in turn
--FILE--
<?php

use mexti\KeyNode;

require __DIR__ . '/../support/bootstrap.php';

$keys = [-INF, PHP_INT_MIN, -0.5, 0, 2 ** 53, 2 ** 53 + 1, 2.0 ** 53 + 2, PHP_INT_MAX - 1, PHP_INT_MAX, 2.0 ** 63, INF];
same($keys, drain(heap_of(...array_map(fn ($key) => new KeyNode($key), array_reverse($keys)))));
same(1, (new KeyNode(2 ** 53 + 1))->compare(new KeyNode(2.0 ** 53)));
same([0, -1], [(new KeyNode(0))->compare(new KeyNode(-0.0)), (new KeyNode(1))->compare(new KeyNode(1.5))]);

$nodes = array_map(fn ($name) => new KeyNode($name % 2 ? 1 : 1.0, $name), range(0, 49));
$heap = heap_of(...$nodes);
same([false, false], [$nodes[0]->setKey(1), $nodes[7]->setKey(1)]);
$heap->insert($nodes[1]);
$nodes[2]->adjust();
same([...range(1, 6), ...range(8, 49), 0, 7], array_map(fn () => $heap->extract()->getValue(), $nodes));
same([false, 4], [$nodes[0]->setKey(4), $nodes[0]->getKey()]);

echo 'ok';
?>
--EXPECT--
ok
