--TEST--
A heap releases its nodes at once, unlinked, and a node does not keep its heap alive
--FILE--
<?php

use mexti\{KeyNode, MinHeap};

require __DIR__ . '/../support/bootstrap.php';

foreach ([Node::class, KeyNode::class] as $class) {
    $released = 0;
    $kept = new $class(9);
    $counted = function ($key) use ($class, $kept, &$released, &$linked, &$weak) {
        return new $class($key, new OnDestruct(function () use ($kept, &$released, &$linked, &$weak) {
            [$released, $linked] = [$released + 1, [$kept->inHeap(), (bool) $weak->get()]];
        }));
    };
    $weak = WeakReference::create($heap = heap_of($counted(1), $counted(2), $counted(3), $kept));
    $heap->top()->erase();
    same([1, [true, true]], [$released, $linked]);
    $heap->clear();
    same([3, [false, true]], [$released, $linked]);

    array_map($heap->insert(...), [$counted(1), $kept]);
    $heap = null;
    same([4, [false, false], null], [$released, $linked, $kept->getHeap()]);
}

$heap = new MinHeap();
$heap->insert(new KeyNode(1, new OnDestruct(fn () => $heap->insert(new KeyNode(7)))));
$heap->clear();
same([7], drain($heap));

echo 'ok';
?>
--EXPECT--
ok
