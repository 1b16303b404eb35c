<?php

/** Runs a random program through the extension and a model in PHP: run.php OPERATIONS [SEED] */

require __DIR__ . '/../support/bootstrap.php';
require __DIR__ . '/Program.php';

[$operations, $seed] = [(int) $argv[1], (int) ($argv[2] ?? 1)];
$seconds = timed(fn () => Program::run($operations, $seed));
ksort(Program::$counts);
array_walk(Program::$counts, fn ($count, $what) => printf("%12s  %s\n", number_format($count), $what));
$summary = "%s operations with seed %d agreed with the model, in %.0f s and %.0f MiB\n";
printf($summary, number_format($operations), $seed, $seconds, resident_mib());
