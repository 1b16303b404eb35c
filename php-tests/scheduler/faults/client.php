<?php

/** Sets, moves and cancels entries of its own until a file appears: client.php STORE LOG SEED */

use mexti\Scheduler;
use mexti\StoreException;

require __DIR__ . '/shared.php';

[, $store, $log, $seed] = $argv;
mt_srand((int) $seed);
$scheduler = new Scheduler($store);
for ($count = 0; !file_exists("$log.end"); $count++, usleep(mt_rand(0, 50_000))) {
    // An id is in use for half a second or so, and is then left to its fate.
    $number = intdiv($count, 3) + mt_rand(0, 5);
    [$task, $id] = [$number % 3 ? 'direct' : 'forked', "$seed-$number"];
    $method = ['at', 'at', 'at', 'move', 'move', 'cancel'][mt_rand(0, 5)];
    $due = now() + (mt_rand(0, 3) ? mt_rand(-100_000, 300_000) : 2_500_000);
    $arguments = ['at' => [$due / 1e6, [$id]], 'move' => [$due / 1e6], 'cancel' => []][$method];
    for ($errors = 0; true; $errors++, usleep(50_000)) {
        try {
            $result = $scheduler->$method($task, $id, ...$arguments) ?? true;
            break;
        } catch (StoreException) {
            // It is safe to repeat.
        }
    }
    record($log, 'call', compact('task', 'id', 'method', 'due', 'result', 'errors'));
}
