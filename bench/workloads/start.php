<?php

/** Starts PHP n times. Its "seconds" is the median time of one start, by the clock. */

declare(strict_types=1);

use mexti\Bench\Measure;

$starting = fn (string ...$options): Closure => function (int $n) use ($options): array {
    for ($times = [], $failed = $i = 0; $i < $n; $i++) {
        $began = hrtime(true);
        $failed += proc_close(proc_open([PHP_BINARY, '-n', ...$options, '-r', ''], [], $pipes));
        $times[] = (hrtime(true) - $began) / 1e9;
    }
    return ['checksum' => $failed, 'seconds' => Measure::median($times)];
};

return ['with mexti' => $starting('-d', 'extension=' . getenv('LIBRARY')), 'without' => $starting()];
