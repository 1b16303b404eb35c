--TEST--
While compare() runs or is parked, reads work and changes throw
--FILE--
<?php

use mexti\KeyNode;

require __DIR__ . '/../support/bootstrap.php';

$heap = heap_of(...[$a, $b] = Node::all(1, 2, 3));
$probe = function () use ($heap, $a, $b) {
    same([3, $a, $b, true, 3], [count($heap), $heap->top(), $heap->at(1), $a->isTop(), iterator_count($heap)]);
    $changes = [$heap->extract(...), $heap->clear(...), $a->erase(...), $b->adjust(...)];
    foreach ([...$changes, fn () => $heap->insert(new Node()), fn () => $heap->insert(new KeyNode())] as $change) {
        throws(Error::class, 'Cannot change a heap while compare() is running on its nodes', $change);
    }
    gc_collect_cycles();
};
Node::$hook = $probe;
$heap->adjust($b);

Node::$hook = fn () => [Node::$hook = null, Fiber::suspend()];
($fiber = new Fiber(fn () => $heap->insert(new Node(0))))->start();
$probe();
$fiber->resume();
same([4, 0], [$fiber->getReturn(), $heap->extract()->key]);

// A fiber that is dropped while it is parked there gives the heap up.
Node::$hook = fn () => [Node::$hook = null, Fiber::suspend()];
(new Fiber($heap->extract(...)))->start();
same([1, 2, 3], drain($heap));

echo 'ok';
?>
--EXPECT--
ok
