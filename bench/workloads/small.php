<?php

/** The sort workload in heaps of 100, until n nodes have passed through. */

declare(strict_types=1);

$inHundreds = fn (Closure $sort): Closure => function (int $n) use ($sort): int {
    for ($sum = $i = 0; $i < $n; $i += 100) {
        $sum ^= $sort(100);
    }
    return $sum;
};

return array_map($inHundreds, require __DIR__ . '/sort.php');
