<?php

/** Deals faults on each store for so long: run.php SECONDS [SEED], with the extension's path in LIBRARY. */

require __DIR__ . '/Faults.php';

[$seconds, $seed] = [(int) $argv[1], (int) ($argv[2] ?? 1)];
$php = [PHP_BINARY, '-d', 'extension=' . getenv('LIBRARY')];
foreach (['sqlite', 'redis'] as $kind) {
    foreach (Faults::run($kind, $seconds, $seed, $php) as $what => $count) {
        printf("%8s  %s\n", number_format($count), $what);
    }
    echo "On $kind, with seed $seed, no entry was lost, early, or run for a time that had been replaced\n";
}
