<?php

/** Deals faults on each store for so long: run.php SECONDS [SEED [STORE...]], with the extension's path in LIBRARY. */

require __DIR__ . '/Faults.php';

[$seconds, $seed] = [(int) $argv[1], (int) ($argv[2] ?? 1)];
register_shutdown_function(function () {
    if (is_file(getenv('LOG')) && copy(getenv('LOG'), $copy = tempnam(sys_get_temp_dir(), 'mexti-faults-'))) {
        echo "The log of that run is $copy\n";
    }
});
foreach (array_slice($argv, 3) ?: ['sqlite', 'redis', 'pgsql', 'mysql'] as $kind) {
    foreach (Faults::run($kind, $seconds, $seed, ['-d', 'extension=' . getenv('LIBRARY')]) as $what => $count) {
        printf("%8s  %s\n", number_format($count), $what);
    }
    unlink(getenv('LOG'));
    echo "On $kind, with seed $seed, no entry was lost, early, stale, beyond a limit or left waiting in silence\n";
}
