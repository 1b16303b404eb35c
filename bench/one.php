<?php

/** Runs one implementation of one workload, and prints its figures as JSON: one.php WORKLOAD NAME N */

declare(strict_types=1);

use mexti\Bench\Measure;

require __DIR__ . '/autoload.php';

[, $workload, $name, $n] = $argv;
$run = (require __DIR__ . "/workloads/$workload.php")[$name];

mt_srand(1);
[$peak, $cpu] = [Measure::peak(), Measure::cpu()];
$result = $run((int) $n);
$figures = ['seconds' => Measure::cpu() - $cpu, 'bytes' => Measure::peak() - $peak];

// A workload gives its checksum, or that with figures of its own.
echo json_encode((is_array($result) ? $result : ['checksum' => $result]) + $figures);
