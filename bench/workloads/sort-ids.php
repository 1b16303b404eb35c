<?php

/** Puts in n integer ids with random priorities, and takes them all out. The low bits keep priorities apart. */

declare(strict_types=1);

use mexti\PriorityMap;

return [
    'PriorityMap' => function (int $n): int {
        $map = new PriorityMap();
        for ($id = 0; $id < $n; $id++) {
            $map->set($id, mt_rand() << 20 | $id);
        }
        for ($sum = $i = 0; $i < $n; $i++) {
            $sum = ($sum * 31 + $map->extract()) & 0xffffffff;
        }
        return $sum;
    },
    // Ids that are far apart have to be hashed, as strings are.
    'PriorityMap, scattered ids' => function (int $n): int {
        $map = new PriorityMap();
        for ($id = 0; $id < $n; $id++) {
            $map->set($id << 32, mt_rand() << 20 | $id);
        }
        for ($sum = $i = 0; $i < $n; $i++) {
            $sum = ($sum * 31 + ($map->extract() >> 32)) & 0xffffffff;
        }
        return $sum;
    },
    // The same, but the ids do not rise.
    'PriorityMap, shuffled ids' => function (int $n): int {
        $map = new PriorityMap();
        for ($id = 0; $id < $n; $id++) {
            $map->set(($id * 0x9e3779b1 & 0xffffffff) << 20 | $id, mt_rand() << 20 | $id);
        }
        for ($sum = $i = 0; $i < $n; $i++) {
            $sum = ($sum * 31 + ($map->extract() & 0xfffff)) & 0xffffffff;
        }
        return $sum;
    },
    'PriorityMap, extractUntil()' => function (int $n): int {
        $map = new PriorityMap();
        for ($id = 0; $id < $n; $id++) {
            $map->set($id, mt_rand() << 20 | $id);
        }
        $sum = 0;
        foreach ($map->extractUntil(INF) as $id => $value) {
            $sum = ($sum * 31 + $id) & 0xffffffff;
        }
        return $sum;
    },
    'SplPriorityQueue' => function (int $n): int {
        $queue = new SplPriorityQueue();
        for ($id = 0; $id < $n; $id++) {
            $queue->insert($id, -(mt_rand() << 20 | $id));
        }
        for ($sum = $i = 0; $i < $n; $i++) {
            $sum = ($sum * 31 + $queue->extract()) & 0xffffffff;
        }
        return $sum;
    },
];
