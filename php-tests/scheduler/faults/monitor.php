<?php

/** Logs each time that the manual's health check fails. */

require __DIR__ . '/shared.php';

$mexti = [PHP_BINARY, ...array_slice($argv, 1), __DIR__ . '/../../../bin/mexti'];
$check = [...$mexti, 'status', __DIR__ . '/app.php', '--strict'];
while (!has_reached('done')) {
    $from = now();
    exec(implode(' ', array_map('escapeshellarg', $check)) . ' >/dev/null 2>&1', result_code: $status);
    record('check', compact('from', 'status'));
    usleep(800_000);
}
