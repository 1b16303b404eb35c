<?php

/**
 * The workloads sessions and rearm, with each call timed by the clock. Their "seconds" is that of the slowest call.
 * The cycle collector is off, since its pauses are PHP's.
 */

declare(strict_types=1);

use mexti\PriorityMap;
use mexti\Timer;

return [
    'PriorityMap' => function (int $n): array {
        gc_disable();
        [$sessions, $ids, $slowest] = [new PriorityMap(), [], 0];
        for ($user = 0; $user < $n; $user++) {
            [$ids[], $session] = [md5("session $user"), ['user' => $user, 'role' => 'member']];
            $began = hrtime(true);
            $sessions->set($ids[$user], 7200 + intdiv($user * 3600, $n), $session);
            $slowest = max($slowest, hrtime(true) - $began);
        }
        for ($step = 0; $step < 4 * $n; $step++) {
            $began = hrtime(true);
            $sessions->move($ids[mt_rand(0, $n - 1)], 10800 + intdiv($step * 900, $n));
            $slowest = max($slowest, hrtime(true) - $began);
        }
        for ($expired = 0, $now = 7200; $now < 14400; $now++) {
            $began = hrtime(true);
            $expired += count($sessions->extractUntil($now));
            $slowest = max($slowest, hrtime(true) - $began);
        }
        return ['checksum' => $expired, 'seconds' => $slowest / 1e9];
    },
    'Timer' => function (int $n): array {
        gc_disable();
        [$callback, $ids, $slowest] = [fn () => null, [], 0];
        for ($i = 0; $i < $n; $i++) {
            $began = hrtime(true);
            $id = Timer::after(mt_rand(3_600_000, 7_200_000), $callback);
            $slowest = max($slowest, hrtime(true) - $began);
            $ids[] = $id;
        }
        for ($step = 0; $step < 4 * $n; $step++) {
            $began = hrtime(true);
            Timer::reset($ids[mt_rand(0, $n - 1)], mt_rand(3_600_000, 7_200_000));
            $slowest = max($slowest, hrtime(true) - $began);
        }
        for (shuffle($ids), $cancelled = $i = 0; $i < $n; $i++) {
            $began = hrtime(true);
            $cancelled += (int) Timer::clear($ids[$i]);
            $slowest = max($slowest, hrtime(true) - $began);
        }
        return ['checksum' => $cancelled, 'seconds' => $slowest / 1e9];
    },
];
