<?php

/** Shortest paths in a random graph of n vertices with 8 edges each. Building the graph is not timed. */

declare(strict_types=1);

use mexti\Bench\Measure;
use mexti\KeyNode;
use mexti\MinHeap;
use mexti\PriorityMap;

$onGraph = fn (Closure $search): Closure => function (int $n) use ($search): array {
    for ($edges = [], $i = 0; $i < 8 * $n; $i++) {
        $edges[] = mt_rand(1, 1000) << 32 | mt_rand(0, $n - 1);
    }
    $distances = array_fill(0, $n, PHP_INT_MAX);
    $distances[0] = 0;
    $began = Measure::cpu();
    $checksum = $search($edges, $distances);
    return ['checksum' => $checksum, 'seconds' => Measure::cpu() - $began];
};

return array_map($onGraph, [
    'PriorityMap' => function (array $edges, array $distances): int {
        $map = new PriorityMap();
        $map->set(0, 0);
        for ($sum = 0; ($from = $map->extract($value, $base)) !== null;) {
            $sum += $base;
            for ($edge = 8 * $from, $end = $edge + 8; $edge < $end; $edge++) {
                $to = $edges[$edge] & 0xffffffff;
                $distance = $base + ($edges[$edge] >> 32);
                if ($distance < $distances[$to]) {
                    $distances[$to] = $distance;
                    $map->set($to, $distance);
                }
            }
        }
        return $sum;
    },
    'KeyNode' => function (array $edges, array $distances): int {
        $heap = new MinHeap();
        $heap->insert(new KeyNode(0, 0));
        $nodes = array_fill(0, count($distances), null);
        for ($sum = 0; $nearest = $heap->extract();) {
            $from = $nearest->getValue();
            $nodes[$from] = null;
            $sum += $base = $nearest->getKey();
            for ($edge = 8 * $from, $end = $edge + 8; $edge < $end; $edge++) {
                $to = $edges[$edge] & 0xffffffff;
                $distance = $base + ($edges[$edge] >> 32);
                if ($distance < $distances[$to]) {
                    $distances[$to] = $distance;
                    if ($nodes[$to]) {
                        $nodes[$to]->setKey($distance);
                    } else {
                        $heap->insert($nodes[$to] = new KeyNode($distance, $to));
                    }
                }
            }
        }
        return $sum;
    },
    'SplPriorityQueue' => function (array $edges, array $distances): int {
        $heap = new SplPriorityQueue();
        $heap->insert(0, 0);
        for ($sum = 0; !$heap->isEmpty();) {
            $entry = $heap->extract();
            $from = $entry & 0xffffffff;
            $base = $entry >> 32;
            if ($base > $distances[$from]) {
                continue;
            }
            $sum += $base;
            for ($edge = 8 * $from, $end = $edge + 8; $edge < $end; $edge++) {
                $to = $edges[$edge] & 0xffffffff;
                $distance = $base + ($edges[$edge] >> 32);
                if ($distance < $distances[$to]) {
                    $distances[$to] = $distance;
                    $heap->insert($distance << 32 | $to, -$distance);
                }
            }
        }
        return $sum;
    },
]);
