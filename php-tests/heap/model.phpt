--TEST--
A heap agrees with a sorted list
--FILE--
<?php

use mexti\{KeyNode, MinHeap};

require __DIR__ . '/../support/bootstrap.php';

mt_srand(2);
foreach ([Node::class, KeyNode::class] as $class) {
    [$heap, $list] = [new MinHeap(), []];
    for ($step = 0; $step < many(60000); $step++) {
        // The size swings between none and a few hundred.
        $choice = mt_rand(0, intdiv($step, 1500) % 2 ? 4 : 9);
        $node = $list && $choice < 4 ? array_splice($list, $choice ? array_rand($list) : 0, 1)[0] : null;
        $key = mt_rand(0, 99) + ($class === Node::class ? $step / 1e6 : 0);
        if (!$node) {
            same(count($list) + 1, $heap->insert($node = new $class($key)));
        } elseif ($choice < 2) {
            $choice ? $node->erase() : same($node, $heap->extract());
            same([false, count($list)], [$node->inHeap(), count($heap)]);
            continue;
        } else {
            $onTop = $node instanceof Node ? [$node->key = $key, $node->adjust()][1] : $node->setKey($key);
            same(!$list || $key < $list[0]->getKey(), $onTop);
        }
        for ($place = count($list); $place && $list[$place - 1]->getKey() > $key; $place--);
        array_splice($list, $place, 0, [$node]);
        same([$list[0], true], [$heap->top(), $list[0]->isTop()]);
    }
    same($list, array_map(fn () => $heap->extract(), $list));
}

echo 'ok';
?>
--EXPECT--
ok
