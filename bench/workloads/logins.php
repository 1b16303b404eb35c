<?php

/**
 * n users log in over an hour, each for two hours. 4n requests in the next hour each extend one login. Then all
 * expire. Times are whole seconds, so there are many ties.
 */

declare(strict_types=1);

use mexti\Bench\Login;
use mexti\Bench\LoginNode;
use mexti\MinHeap;

return [
    'KeyNode subclass' => function (int $n): int {
        $heap = new MinHeap();
        for ($logins = [], $user = 0; $user < $n; $user++) {
            $heap->insert($logins[] = new LoginNode(7200 + intdiv($user * 3600, $n), $user, ['member']));
        }
        for ($step = 0; $step < 4 * $n; $step++) {
            $logins[mt_rand(0, $n - 1)]->setKey(10800 + intdiv($step * 900, $n));
        }
        for ($sum = 0; $login = $heap->extract();) {
            $sum = ($sum + $login->user * $login->getKey()) & 0xffffffffffff;
            unset($logins[$login->user]);
        }
        return $sum;
    },
    // As in churn: a fresh entry for each request, and stale ones skipped.
    'SplPriorityQueue' => function (int $n): int {
        $heap = new SplPriorityQueue();
        for ($logins = [], $user = 0; $user < $n; $user++) {
            $logins[] = new Login($expires = 7200 + intdiv($user * 3600, $n), $user, ['member']);
            $heap->insert($expires << 32 | $user, -$expires);
        }
        for ($step = 0; $step < 4 * $n; $step++) {
            $logins[$user = mt_rand(0, $n - 1)]->expires = $expires = 10800 + intdiv($step * 900, $n);
            $heap->insert($expires << 32 | $user, -$expires);
        }
        for ($sum = 0; $logins;) {
            $entry = $heap->extract();
            $login = $logins[$entry & 0xffffffff] ?? null;
            if ($login?->expires === $entry >> 32) {
                $sum = ($sum + $login->user * $login->expires) & 0xffffffffffff;
                unset($logins[$login->user]);
            }
        }
        return $sum;
    },
    // Expiry only grows, so it can do better: one entry for each login, pushed again if it comes up extended.
    'SplPriorityQueue, pushed again' => function (int $n): int {
        $heap = new SplPriorityQueue();
        $heap->setExtractFlags(SplPriorityQueue::EXTR_BOTH);
        for ($logins = [], $user = 0; $user < $n; $user++) {
            $logins[] = $login = new Login(7200 + intdiv($user * 3600, $n), $user, ['member']);
            $heap->insert($login, -$login->expires);
        }
        for ($step = 0; $step < 4 * $n; $step++) {
            $logins[mt_rand(0, $n - 1)]->expires = 10800 + intdiv($step * 900, $n);
        }
        for ($sum = 0; $logins;) {
            ['data' => $login, 'priority' => $priority] = $heap->extract();
            if ($login->expires > -$priority) {
                $heap->insert($login, -$login->expires);
                continue;
            }
            $sum = ($sum + $login->user * $login->expires) & 0xffffffffffff;
            unset($logins[$login->user]);
        }
        return $sum;
    },
];
