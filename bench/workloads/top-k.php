<?php

/** Finds the ids of the 100 highest of n random scores. Each score is held against the lowest that is kept. */

declare(strict_types=1);

use mexti\PriorityMap;

return [
    'PriorityMap' => function (int $n): int {
        $best = new PriorityMap();
        for ($lowest = -1, $id = 0; $id < $n; $id++) {
            $score = mt_rand() << 20 | $id;
            if ($score > $lowest) {
                $best->set($id, $score);
                if ($id >= 100) {
                    $best->extract();
                    $lowest = $best->topPriority();
                }
            }
        }
        return array_sum(array_keys($best->extractUntil(INF)));
    },
    'SplPriorityQueue' => function (int $n): int {
        $best = new SplPriorityQueue();
        $best->setExtractFlags(SplPriorityQueue::EXTR_PRIORITY);
        for ($lowest = -1, $id = 0; $id < $n; $id++) {
            $score = mt_rand() << 20 | $id;
            if ($score > $lowest) {
                $best->insert($id, -$score);
                if ($id >= 100) {
                    $best->extract();
                    $lowest = -$best->top();
                }
            }
        }
        $best->setExtractFlags(SplPriorityQueue::EXTR_DATA);
        return array_sum(iterator_to_array($best));
    },
];
