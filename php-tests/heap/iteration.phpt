--TEST--
foreach walks a snapshot in storage order, and does not drain the heap
--FILE--
<?php

use mexti\KeyNode;

require __DIR__ . '/../support/bootstrap.php';

foreach ([Node::class, KeyNode::class] as $class) {
    $heap = heap_of(...array_map(fn ($key) => new $class($key), [4, 2, 7, 1, 9, 3]));
    $stored = array_map($heap->at(...), range(0, 5));
    same([$stored, 6], [iterator_to_array($heap), count($heap)]);
    $seen = [];
    foreach ($heap as $index => $node) {
        $heap->clear();
        $seen[$index] = $node;
    }
    same($stored, $seen);
}

echo 'ok';
?>
--EXPECT--
ok
