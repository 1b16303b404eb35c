--TEST--
A payload comes back identical, up to its limits
--FILE--
<?php

use mexti\Run;

require __DIR__ . '/../support/scheduler.php';

$shared = 1;
for ($deep = 'core', $level = 0; $level < 512; $level++) {
    $deep = [$deep];
}
$payloads = [
    null, true, false, 0, PHP_INT_MIN, PHP_INT_MAX, 0.1, -0.0, 1.0, INF, NAN, '', "\0\xff", 'O:8:"stdClass":0:{}', [],
    [1 => 'b', 0 => 'a'], ['05' => 1, '-0' => 2, -3 => [[], [null]], '' => 4], [&$shared, &$shared], $deep,
    range(0, 99_999), str_repeat('x', 1 << 20),
];
$print = fn ($payload) => md5(var_export($payload, true));
on_each_client(function ($scheduler) use ($payloads, $print) {
    $scheduler->task('echo', fn (Run $run) => note($run->id, $print($run->payload)), fork: false)->start();
    array_map(fn ($id) => $scheduler->at('echo', $id, $id, $payloads[$id]), array_keys($payloads));
    work_until(fn () => count(notes()) === count($payloads));
    same(array_map($print, $payloads), array_column(notes(), 1, 0));
    finish($scheduler);
});

echo 'ok';
?>
--EXPECT--
ok
