--TEST--
adjust() on a node whose order has not changed moves nothing, also among equals
--FILE--
<?php

require __DIR__ . '/../support/bootstrap.php';

$heap = heap_of(...$nodes = Node::all(...array_map(fn ($i) => $i % 3, range(1, 60))));
$before = iterator_to_array($heap);
array_map($heap->adjust(...), $nodes);
same($before, iterator_to_array($heap));

echo 'ok';
?>
--EXPECT--
ok
