<?php

/**
 * n users log in over an hour, each for two hours, with an id of 32 characters and a small array. 4n requests in the
 * next hour each extend one session. Then a sweep each second expires them all. Making the ids is not timed.
 */

declare(strict_types=1);

use mexti\Bench\Measure;
use mexti\PriorityMap;

$withIds = fn (Closure $serve): Closure => function (int $n) use ($serve): array {
    for ($ids = [], $user = 0; $user < $n; $user++) {
        $ids[] = md5("session $user");
    }
    [$peak, $began] = [Measure::peak(), Measure::cpu()];
    $checksum = $serve($ids, $n);
    return ['checksum' => $checksum, 'seconds' => Measure::cpu() - $began, 'bytes' => Measure::peak() - $peak];
};

return array_map($withIds, [
    'PriorityMap' => function (array $ids, int $n): int {
        $sessions = new PriorityMap();
        foreach ($ids as $user => $id) {
            $sessions->set($id, 7200 + intdiv($user * 3600, $n), ['user' => $user, 'role' => 'member']);
        }
        for ($step = 0; $step < 4 * $n; $step++) {
            $sessions->move($ids[mt_rand(0, $n - 1)], 10800 + intdiv($step * 900, $n));
        }
        for ($sum = 0, $now = 7200; $now < 14400; $now++) {
            foreach ($sessions->extractUntil($now) as $session) {
                $sum += $session['user'] * $now;
            }
        }
        return $sum;
    },
    // Expiry only grows, so one entry for each session will do. It is pushed again if it comes up extended.
    'SplPriorityQueue, pushed again' => function (array $ids, int $n): int {
        [$sessions, $queue] = [[], new SplPriorityQueue()];
        $queue->setExtractFlags(SplPriorityQueue::EXTR_PRIORITY);
        foreach ($ids as $user => $id) {
            $expires = 7200 + intdiv($user * 3600, $n);
            $sessions[$id] = ['user' => $user, 'role' => 'member', 'expires' => $expires];
            $queue->insert($id, -$expires);
        }
        for ($step = 0; $step < 4 * $n; $step++) {
            $sessions[$ids[mt_rand(0, $n - 1)]]['expires'] = 10800 + intdiv($step * 900, $n);
        }
        for ($sum = 0, $now = 7200; $now < 14400; $now++) {
            while ($sessions && $queue->top() >= -$now) {
                $queue->setExtractFlags(SplPriorityQueue::EXTR_DATA);
                $id = $queue->extract();
                $queue->setExtractFlags(SplPriorityQueue::EXTR_PRIORITY);
                $expires = $sessions[$id]['expires'];
                if ($expires > $now) {
                    $queue->insert($id, -$expires);
                } else {
                    $sum += $sessions[$id]['user'] * $now;
                    unset($sessions[$id]);
                }
            }
        }
        return $sum;
    },
    // All last equally long, so an array is in order of expiry if each request moves its session to the end.
    'ordered array' => function (array $ids, int $n): int {
        $sessions = [];
        foreach ($ids as $user => $id) {
            $sessions[$id] = ['user' => $user, 'role' => 'member', 'expires' => 7200 + intdiv($user * 3600, $n)];
        }
        for ($step = 0; $step < 4 * $n; $step++) {
            $session = $sessions[$id = $ids[mt_rand(0, $n - 1)]];
            unset($sessions[$id]);
            $session['expires'] = 10800 + intdiv($step * 900, $n);
            $sessions[$id] = $session;
        }
        // The array's own pointer stays on the first session, where array_key_first() would search for it.
        for ($sum = 0, $now = 7200; $now < 14400; $now++) {
            while (($id = key($sessions)) !== null && $sessions[$id]['expires'] <= $now) {
                $sum += $sessions[$id]['user'] * $now;
                unset($sessions[$id]);
            }
        }
        return $sum;
    },
    'no queue at all' => function (array $ids, int $n): ?int {
        $sessions = [];
        foreach ($ids as $user => $id) {
            $sessions[$id] = ['user' => $user, 'role' => 'member', 'expires' => 7200 + intdiv($user * 3600, $n)];
        }
        for ($step = 0; $step < 4 * $n; $step++) {
            $sessions[$ids[mt_rand(0, $n - 1)]]['expires'] = 10800 + intdiv($step * 900, $n);
        }
        $sum = 0;
        foreach ($ids as $id) {
            $sum += $sessions[$id]['user'] * $sessions[$id]['expires'];
            unset($sessions[$id]);
        }
        return null;
    },
]);
