--TEST--
A heap inserts, adjusts, erases and extracts, and says what the C extension says
--FILE--
<?php

use mexti\{KeyNode, MinHeap};

require __DIR__ . '/../support/bootstrap.php';

foreach ([Node::class, KeyNode::class] as $class) {
    $heap = new MinHeap();
    same([null, null, null, 0, true], [$heap->top(), $heap->extract(), $heap->at(0), count($heap), $heap->isEmpty()]);
    [$a, $b, $c] = [new $class(2), new $class(1), new $class(3)];
    same([false, false, null, false], [$a->inHeap(), $a->isTop(), $a->getHeap(), $a->erase()]);
    same([1, 2, 3, 3], [$heap->insert($a), $heap->insert($b), $heap->insert($c), $heap->insert($c)]);
    same([$b, $b, null, null, false], [$heap->top(), $heap->at(0), $heap->at(-1), $heap->at(3), $heap->isEmpty()]);
    same([true, false, true, $heap], [$a->inHeap(), $a->isTop(), $b->isTop(), $a->getHeap()]);
    same([false, true, true], [$heap->adjust($a), $heap->adjust($b), $b->adjust()]);
    same([true, true, false], [$heap->erase($b), $c->erase(), $b->inHeap()]);
    same([$a, false, 0], [$heap->extract(), $a->inHeap(), $heap->count()]);
}

$heap = heap_of(...[$a, $b, $c] = Node::all(1, 2, 3));
$c->key = 0;
same(true, $c->adjust());
$c->key = 9;
same([3, $a], [$heap->insert($c), $heap->top()]);
$heap->clear();
same([0, false], [count($heap), $a->inHeap()]);

echo 'ok';
?>
--EXPECT--
ok
