<?php

/** Gives n integer ids random priorities, gives one a new priority 4n times, and then drains them. */

declare(strict_types=1);

use mexti\PriorityMap;

return [
    'PriorityMap' => function (int $n): int {
        $map = new PriorityMap();
        for ($id = 0; $id < $n; $id++) {
            $map->set($id, mt_rand(0, 0x3fffffff));
        }
        for ($step = 0; $step < 4 * $n; $step++) {
            $map->move(mt_rand(0, $n - 1), mt_rand(0, 0x3fffffff));
        }
        for ($sum = 0; $map->extract($value, $priority) !== null;) {
            $sum = ($sum * 31 + $priority) & 0xffffffff;
        }
        return $sum;
    },
    // It pushes a fresh entry, the priority and the id in one integer, and skips those that are stale.
    'SplPriorityQueue' => function (int $n): int {
        $queue = new SplPriorityQueue();
        for ($priorities = [], $id = 0; $id < $n; $id++) {
            $priorities[] = $priority = mt_rand(0, 0x3fffffff);
            $queue->insert($priority << 32 | $id, -$priority);
        }
        for ($step = 0; $step < 4 * $n; $step++) {
            $id = mt_rand(0, $n - 1);
            $priorities[$id] = $priority = mt_rand(0, 0x3fffffff);
            $queue->insert($priority << 32 | $id, -$priority);
        }
        for ($sum = 0, $left = 5 * $n; $left > 0; $left--) {
            $entry = $queue->extract();
            if ($priorities[$entry & 0xffffffff] === $entry >> 32) {
                $priorities[$entry & 0xffffffff] = -1;
                $sum = ($sum * 31 + ($entry >> 32)) & 0xffffffff;
            }
        }
        return $sum;
    },
];
