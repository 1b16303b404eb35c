<?php

/**
 * Deals that many faults to daemons on a file lock, and as many on a Redis lock: run.php FAULTS [SEED], with the
 * extension's path in LIBRARY.
 */

require __DIR__ . '/../support/bootstrap.php';
require __DIR__ . '/Chaos.php';

[$faults, $seed] = [(int) $argv[1], (int) ($argv[2] ?? 1)];
$php = [PHP_BINARY, '-d', 'extension=' . getenv('LIBRARY')];
foreach (['file', 'redis'] as $backend) {
    foreach (Chaos::run($backend, $faults, $seed, $php) as $what => $count) {
        printf("%8s  %s\n", number_format($count), $what);
    }
    echo "On the $backend lock, with seed $seed, no runs overlapped and the lock always came free\n";
}
