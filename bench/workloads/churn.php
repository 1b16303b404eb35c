<?php

/** Keeps n nodes. 4n times it moves one or, one time in ten, replaces it. Then it drains the heap. */

declare(strict_types=1);

use mexti\Bench\Item;
use mexti\KeyNode;
use mexti\MinHeap;

// The peer can't move an entry. It pushes a fresh one, the key and the item's index in one integer,
// and skips those that are stale when it drains.
return [
    'KeyNode' => function (int $n): int {
        $heap = new MinHeap();
        for ($nodes = [], $i = 0; $i < $n; $i++) {
            $heap->insert($nodes[] = new KeyNode(mt_rand(0, 0x3fffffff)));
        }
        for ($step = 0; $step < 4 * $n; $step++) {
            $i = mt_rand(0, $n - 1);
            if (mt_rand(0, 9) > 0) {
                $nodes[$i]->setKey(mt_rand(0, 0x3fffffff));
            } else {
                $heap->erase($nodes[$i]);
                $heap->insert($nodes[$i] = new KeyNode(mt_rand(0, 0x3fffffff)));
            }
        }
        for ($sum = 0; $node = $heap->extract();) {
            $sum = ($sum * 31 + $node->getKey()) & 0xffffffff;
        }
        return $sum;
    },
    'SplPriorityQueue' => function (int $n): int {
        $heap = new SplPriorityQueue();
        for ($items = [], $i = 0; $i < $n; $i++) {
            $items[] = new Item($key = mt_rand(0, 0x3fffffff));
            $heap->insert($key << 32 | $i, -$key);
        }
        for ($step = 0; $step < 4 * $n; $step++) {
            $i = mt_rand(0, $n - 1);
            if (mt_rand(0, 9) > 0) {
                $items[$i]->key = $key = mt_rand(0, 0x3fffffff);
            } else {
                $items[$i] = new Item($key = mt_rand(0, 0x3fffffff));
            }
            $heap->insert($key << 32 | $i, -$key);
        }
        for ($sum = 0, $left = 5 * $n; $left > 0; $left--) {
            $entry = $heap->extract();
            if ($items[$entry & 0xffffffff]->key === $entry >> 32) {
                $items[$entry & 0xffffffff]->key = -1;
                $sum = ($sum * 31 + ($entry >> 32)) & 0xffffffff;
            }
        }
        return $sum;
    },
    'no heap at all' => function (int $n): ?int {
        for ($items = [], $i = 0; $i < $n; $i++) {
            $items[] = new Item(mt_rand(0, 0x3fffffff));
        }
        for ($step = 0; $step < 4 * $n; $step++) {
            $i = mt_rand(0, $n - 1);
            if (mt_rand(0, 9) > 0) {
                $items[$i]->key = mt_rand(0, 0x3fffffff);
            } else {
                $items[$i] = new Item(mt_rand(0, 0x3fffffff));
            }
        }
        return null;
    },
];
