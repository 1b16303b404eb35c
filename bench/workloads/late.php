<?php

/** A chain of n timers of 3 ms on an idle loop. Its "seconds" is the median of how late they fire. */

declare(strict_types=1);

use mexti\Bench\Measure;
use mexti\Bench\PhpTimers;
use mexti\Timer;

$chain = function (int $n, Closure $after, Closure $loop): array {
    $lateness = [];
    $set = function () use (&$set, &$lateness, $n, $after): void {
        $due = 0;
        $fire = function () use (&$due, &$lateness, $n, $set): void {
            $lateness[] = (hrtime(true) - $due) / 1e9;
            count($lateness) < $n && $set();
        };
        $due = hrtime(true) + 3_000_000;
        $after(3, $fire);
    };
    $set();
    $loop();
    $early = count(array_filter($lateness, fn (float $late): bool => $late < 0));
    return ['checksum' => count($lateness), 'seconds' => Measure::median($lateness), 'early' => $early];
};

return [
    'Timer' => fn (int $n): array => $chain($n, Timer::after(...), Timer::loop(...)),
    'plain PHP' => function (int $n) use ($chain): array {
        $timers = new PhpTimers();
        return $chain($n, $timers->after(...), $timers->loop(...));
    },
];
