<?php

/** Deals faults to the shop on each server for so long: run.php SECONDS [SEED], with the extension's path in LIBRARY. */

require __DIR__ . '/ShopFaults.php';

[$seconds, $seed] = [(int) $argv[1], (int) ($argv[2] ?? 1)];
file_put_contents(scratch('php.ini'), 'extension=' . getenv('LIBRARY') . "\nextension=posix\n");
putenv('PHPRC=' . scratch('php.ini'));
foreach (Database::KINDS as $kind) {
    begin_on($kind);
    foreach (ShopFaults::run($kind, $seconds, $seed) as $what => $count) {
        printf("%8s  %s\n", number_format($count), $what);
    }
    echo "On $kind, with seed $seed, no order ended early or stayed open, and each month was billed once\n";
}
