--TEST--
Slow runs are spread over all reused children, and many children leave no process or descriptor behind
--FILE--
<?php

use mexti\Run;
use mexti\Scheduler;

require __DIR__ . '/reuse.php';

$store = 'sqlite:' . scratch('db');
// Each waits until all four have begun.
$results = results_of($store, array_fill(100, 4, null), function () {
    note(getmypid());
    eventually(fn () => count(notes()) === 4);
}, concurrency: 4);
same([[null], 4], [array_unique(array_column($results, 'reason')), count(array_unique(notes()))]);

$footprint = fn () => [count(scandir('/proc/self/fd')), preg_match_all('~/dev/zero~', file_get_contents('/proc/self/maps')), children_of('self')];
$before = $footprint();
$results = results_of($store, array_fill(100, 200, null), fn (Run $run) => $run->id % 7 || exit(1), concurrency: 3, reuse: 5);
same(28, count(array_filter(array_column($results, 'reason'))));
gc_collect_cycles();
same($before, $footprint());

echo 'ok';
?>
--EXPECT--
ok
