<?php

/** Inserts n nodes with random keys, then extracts them all. */

declare(strict_types=1);

use mexti\Bench\CalledNode;
use mexti\Bench\Item;
use mexti\Bench\ItemHeap;
use mexti\Bench\ItemNode;
use mexti\KeyNode;
use mexti\MinHeap;

// The loops are written out for each: a call more for each node would be measured too.
return [
    'compare()' => function (int $n): int {
        $heap = new MinHeap();
        for ($i = 0; $i < $n; $i++) {
            $heap->insert(new ItemNode(mt_rand(0, 0x3fffffff)));
        }
        for ($sum = $i = 0; $i < $n; $i++) {
            $sum = ($sum * 31 + $heap->extract()->key) & 0xffffffff;
        }
        return $sum;
    },
    'compare(), called' => function (int $n): int {
        $heap = new MinHeap();
        for ($i = 0; $i < $n; $i++) {
            $heap->insert(new CalledNode(mt_rand(0, 0x3fffffff)));
        }
        for ($sum = $i = 0; $i < $n; $i++) {
            $sum = ($sum * 31 + $heap->extract()->key) & 0xffffffff;
        }
        return $sum;
    },
    'SplMinHeap' => function (int $n): int {
        $heap = new ItemHeap();
        for ($i = 0; $i < $n; $i++) {
            $heap->insert(new Item(mt_rand(0, 0x3fffffff)));
        }
        for ($sum = $i = 0; $i < $n; $i++) {
            $sum = ($sum * 31 + $heap->extract()->key) & 0xffffffff;
        }
        return $sum;
    },
    'KeyNode' => function (int $n): int {
        $heap = new MinHeap();
        for ($i = 0; $i < $n; $i++) {
            $heap->insert(new KeyNode(mt_rand(0, 0x3fffffff)));
        }
        for ($sum = $i = 0; $i < $n; $i++) {
            $sum = ($sum * 31 + $heap->extract()->getKey()) & 0xffffffff;
        }
        return $sum;
    },
    'SplPriorityQueue' => function (int $n): int {
        $heap = new SplPriorityQueue();
        for ($i = 0; $i < $n; $i++) {
            $heap->insert(new Item($key = mt_rand(0, 0x3fffffff)), -$key);
        }
        for ($sum = $i = 0; $i < $n; $i++) {
            $sum = ($sum * 31 + $heap->extract()->key) & 0xffffffff;
        }
        return $sum;
    },
    'Ds' => function (int $n): int {
        $heap = new Ds\PriorityQueue();
        for ($i = 0; $i < $n; $i++) {
            $heap->push(new Item($key = mt_rand(0, 0x3fffffff)), -$key);
        }
        for ($sum = $i = 0; $i < $n; $i++) {
            $sum = ($sum * 31 + $heap->pop()->key) & 0xffffffff;
        }
        return $sum;
    },
    'no heap at all' => function (int $n): ?int {
        for ($items = [], $i = 0; $i < $n; $i++) {
            $items[] = new Item(mt_rand(0, 0x3fffffff));
        }
        for ($sum = $i = 0; $i < $n; $i++) {
            $sum = ($sum * 31 + array_pop($items)->key) & 0xffffffff;
        }
        return null;
    },
];
