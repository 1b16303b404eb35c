--TEST--
A compare() may move the new node into another heap, or drop the last reference to its own
--FILE--
<?php

use mexti\{HeapException, MinHeap};

require __DIR__ . '/../support/bootstrap.php';

[$heap, $other, $node] = [heap_of(new Node(1)), new MinHeap(), new Node(0)];
Node::$hook = fn () => $other->insert($node);
same(1001, throws(HeapException::class, '*another heap', fn () => $heap->insert($node))->getCode());
same([$other, [1]], [$node->getHeap(), drain($heap)]);

Node::$hook = null;
$heap = heap_of(...[, , $node] = Node::all(1, 2, 3, 4));
Node::$hook = function () use (&$heap) {
    $heap = null;
};
$node->key = 0;
same([true, false], [$node->adjust(), $node->inHeap()]);

echo 'ok';
?>
--EXPECT--
ok
