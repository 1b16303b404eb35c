--TEST--
A destructor can't get hold of a heap that the collector is about to free
--FILE--
<?php

use mexti\{KeyNode, MinHeap};

require __DIR__ . '/../support/bootstrap.php';

$heap = heap_of($survivor = new KeyNode(1));
$heap->insert(new KeyNode(2, $heap));
$other = new MinHeap();
$garbage = new stdClass();
$garbage->self = $garbage;
$garbage->action = new OnDestruct(function () use ($survivor, $other, &$found) {
    $found = [$survivor->getHeap(), $other->insert($survivor)];
});
unset($heap, $garbage);
gc_collect_cycles();
same([[null, 1], $other], [$found, $survivor->getHeap()]);

echo 'ok';
?>
--EXPECT--
ok
