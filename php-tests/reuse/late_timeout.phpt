--TEST--
Each run of a reused child has the whole timeout, and one that comes late never hits the next
--FILE--
<?php

use mexti\Run;

require __DIR__ . '/reuse.php';

$store = 'sqlite:' . scratch('db');
$results = results_of($store, array_fill(100, 8, null), fn () => note(getmypid()) . usleep(200_000), timeout: 1);
same([['Completed'], 1], [array_unique(array_map(fn ($it) => $it->status->name, array_values($results))), count(array_unique(notes()))]);

// Every other run ends at about its timeout. On a loaded machine any may time out, but none before its time.
mt_srand(1);
$payloads = array_map(fn ($id) => $id % 2 ? 0 : mt_rand(39_000, 40_500), array_combine(range(100, 179), range(100, 179)));
$results = results_of($store, $payloads, fn (Run $run) => usleep($run->payload), timeout: 0.04);
$failures = array_filter($results, fn ($result) => $result->status->name !== 'Completed');
between(1, 79, count($failures));
foreach ($failures as $result) {
    same('TimedOut', $result->status->name);
    between(0.04, 60, $result->seconds);
}

echo 'ok';
?>
--EXPECT--
ok
