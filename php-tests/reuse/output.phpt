--TEST--
Each run of a reused child has its own output, however it prints
--FILE--
<?php

use mexti\Run;

require __DIR__ . '/reuse.php';

$ways = [
    fn ($text) => print $text,
    fn () => null,
    fn ($text) => fwrite(STDERR, $text),
    fn ($text) => proc_close(proc_open(['printf', $text], [], $pipes)),
    fn ($text) => ob_start() && print $text,
    fn () => null,
];
on_each_store(function ($store) use ($ways) {
    $payloads = array_fill(100, 120, null);
    $results = results_of($store, $payloads, fn (Run $run) => $ways[$run->id % 6]("<$run->id>"));
    $expected = array_map(fn ($id) => in_array($id % 6, [1, 5]) ? '' : "<$id>", array_keys($payloads));
    same($expected, array_column($results, 'output'));

    [100 => $long, 101 => $next] = results_of($store, [100 => 1 << 20, 101 => 1], fn (Run $run) => print str_repeat('x', $run->payload));
    same([str_repeat('x', 32768) . "\n[... 983040 bytes left out ...]\n" . str_repeat('x', 32768), 'x'], [$long->output, $next->output]);
});

echo 'ok';
?>
--EXPECT--
ok
