<?php

/** Runs n one-shot timers of 1 to 200 ms, with one shared closure, to the end. */

declare(strict_types=1);

use mexti\Bench\PhpTimers;
use mexti\Timer;

$counting = fn (Closure $run): Closure => function (int $n) use ($run): int {
    $fired = 0;
    $run($n, function () use (&$fired): void {
        $fired++;
    });
    return $fired;
};

return array_map($counting, [
    'Timer' => function (int $n, Closure $callback): void {
        for ($i = 0; $i < $n; $i++) {
            Timer::after(mt_rand(1, 200), $callback);
        }
        Timer::loop();
    },
    'plain PHP' => function (int $n, Closure $callback): void {
        for ($timers = new PhpTimers(), $i = 0; $i < $n; $i++) {
            $timers->after(mt_rand(1, 200), $callback);
        }
        $timers->loop();
    },
    'Swoole\Timer' => function (int $n, Closure $callback): void {
        for ($i = 0; $i < $n; $i++) {
            Swoole\Timer::after(mt_rand(1, 200), $callback);
        }
        Swoole\Event::wait();
    },
    'EvTimer' => function (int $n, Closure $callback): void {
        for ($timers = [], $i = 0; $i < $n; $i++) {
            $timers[] = new EvTimer(mt_rand(1, 200) / 1000, 0, $callback);
        }
        Ev::run();
    },
]);
