<?php

/** Sets n timers of 1 to 2 hours. 4n times it gives one a new delay. Then it cancels them all. */

declare(strict_types=1);

use mexti\Bench\PhpTimers;
use mexti\Timer;

$callback = function (): void {
};

return [
    'Timer' => function (int $n) use ($callback): int {
        for ($ids = [], $i = 0; $i < $n; $i++) {
            $ids[] = Timer::after(mt_rand(3_600_000, 7_200_000), $callback);
        }
        for ($step = 0; $step < 4 * $n; $step++) {
            Timer::reset($ids[mt_rand(0, $n - 1)], mt_rand(3_600_000, 7_200_000));
        }
        for ($cancelled = $i = 0; $i < $n; $i++) {
            $cancelled += (int) Timer::clear($ids[$i]);
        }
        return $cancelled;
    },
    'plain PHP' => function (int $n) use ($callback): int {
        for ($timers = new PhpTimers(), $ids = [], $i = 0; $i < $n; $i++) {
            $ids[] = $timers->after(mt_rand(3_600_000, 7_200_000), $callback);
        }
        for ($step = 0; $step < 4 * $n; $step++) {
            $timers->clear($ids[$i = mt_rand(0, $n - 1)]);
            $ids[$i] = $timers->after(mt_rand(3_600_000, 7_200_000), $callback);
        }
        for ($cancelled = $i = 0; $i < $n; $i++) {
            $cancelled += (int) $timers->clear($ids[$i]);
        }
        return $cancelled;
    },
    'no timer at all' => function (int $n): ?int {
        for ($delays = [], $i = 0; $i < $n; $i++) {
            $delays[] = mt_rand(3_600_000, 7_200_000);
        }
        for ($step = 0; $step < 4 * $n; $step++) {
            max($delays[mt_rand(0, $n - 1)], mt_rand(3_600_000, 7_200_000));
        }
        return null;
    },
    'Swoole\Timer' => function (int $n) use ($callback): int {
        for ($ids = [], $i = 0; $i < $n; $i++) {
            $ids[] = Swoole\Timer::after(mt_rand(3_600_000, 7_200_000), $callback);
        }
        for ($step = 0; $step < 4 * $n; $step++) {
            Swoole\Timer::clear($ids[$i = mt_rand(0, $n - 1)]);
            $ids[$i] = Swoole\Timer::after(mt_rand(3_600_000, 7_200_000), $callback);
        }
        return count(array_filter($ids, Swoole\Timer::clear(...)));
    },
    'EvTimer' => function (int $n) use ($callback): int {
        for ($timers = [], $i = 0; $i < $n; $i++) {
            $timers[] = new EvTimer(mt_rand(3_600_000, 7_200_000) / 1000, 0, $callback);
        }
        for ($step = 0; $step < 4 * $n; $step++) {
            $timers[mt_rand(0, $n - 1)]->set(mt_rand(3_600_000, 7_200_000) / 1000, 0);
        }
        for ($cancelled = $i = 0; $i < $n; $i++) {
            $cancelled += (int) $timers[$i]->is_active;
            $timers[$i]->stop();
        }
        return $cancelled;
    },
];
