<?php

/**
 * The sessions workload, with each call timed by the clock. Its "seconds" is that of the slowest call, which is one
 * that grows or shrinks the map. The cycle collector is off, since its pauses are PHP's.
 */

declare(strict_types=1);

use mexti\PriorityMap;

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
];
