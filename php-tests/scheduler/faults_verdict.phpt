--TEST--
The fault test's verdict finds each kind of broken promise
--FILE--
<?php

require __DIR__ . '/../support/scheduler.php';

$event = fn ($kind, $seconds, $facts = []) => $facts + [
    'event' => $kind, 'at' => $seconds * 1_000_000, 'task' => 'forked', 'id' => 1, 'due' => 5_000_000, 'method' => 'at',
    'result' => true, 'errors' => 0, 'worker' => 7, 'token' => $seconds, 'isWhole' => true, 'overlaps' => false,
];
[$set, $start, $end] = [$event('call', 1), $event('start', 5), $event('end', 6)];
$kill = $event('fault', 6, ['fault' => 'killWorker', 'from' => 6_000_000]);
foreach (
    [
        ['[0]', [$set, $start, $end]],
        ['[0]', [$set, $start, $end, $kill, $event('start', 8)]],
        ['*ran twice*[1]', [$set, $start, $end, ['worker' => 8] + $kill, $event('start', 8)]],
        ['*was lost*[1]', [$set, $start]],
        ['*began early*[1]', [$set, $event('start', 4), $end]],
        ['*overlapped*[1]', [$set, ['overlaps' => true] + $start, $end]],
        ['*another payload*[1]', [$set, ['isWhole' => false] + $start, $end]],
        ['*was never set*[1]', [$start, $end]],
        ['*was replaced*[1]', [$set, $event('call', 2, ['method' => 'cancel']), $start, $end]],
    ] as [$expected, $log]
) {
    $code = 'require %s; (new Verdict(%s, false))->counts();';
    $code = sprintf($code, var_export(__DIR__ . '/faults/Faults.php', true), var_export(array_map('json_encode', $log), true));
    like($expected, Script::start($code)->result());
}

echo 'ok';
?>
--EXPECT--
ok
