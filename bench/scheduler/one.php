<?php

/** Runs one workload, and prints its figures as JSON: one.php FILE WORKLOAD STORE NUMBER... */

declare(strict_types=1);

require __DIR__ . '/../autoload.php';

[, $name, $workload, $store] = $argv;
mt_srand(crc32($workload));
echo json_encode((require __DIR__ . "/$name.php")[$workload]($store, ...array_map('intval', array_slice($argv, 4))));
