--TEST--
The fault test's verdict finds each kind of broken promise
--FILE--
<?php

require __DIR__ . '/../support/scheduler.php';
require __DIR__ . '/faults/shared.php';

$event = fn ($kind, $seconds, $facts = []) => $facts + [
    'event' => $kind, 'at' => $seconds * 1_000_000, 'task' => 'forked', 'id' => 1, 'due' => 5_000_000, 'method' => 'at',
    'result' => true, 'errors' => 0, 'worker' => 7, 'token' => 1, 'attempt' => 1,
    'isWhole' => true, 'overlaps' => false, 'isTooMany' => false,
];
[$set, $start, $end, $again] = [$event('call', 1), $event('start', 5), $event('end', 6), $event('start', 8, ['token' => 2])];
$kill = $event('fault', 6, ['fault' => 'killWorker', 'from' => 6_000_000, 'until' => 6_000_000, 'isOutage' => false]);
$left = ['event' => 'left', 'pid' => getmypid(), 'born' => birth_of(getmypid())];
$late = [$set, $event('start', 15), $event('end', 16)];
$check = fn ($status) => $event('check', 10, ['from' => 10_000_000, 'status' => $status]);
$finish = fn ($status, $output = '') => $event('finish', 7, compact('status', 'output') + ['reason' => '']);
$series = fn ($due, $token) => array_map(
    fn ($kind) => $event($kind, $due + ($kind === 'end' ? 0.5 : 0), ['task' => 'series', 'due' => $due * 1_000_000, 'token' => $token]),
    ['start', 'end']
);
$paced = fn ($gap) => array_merge(...array_map(fn ($id) => array_map(
    fn ($kind) => $event($kind, 5 + $id * $gap, ['task' => 'paced'] + compact('id')),
    ['call', 'start', 'end']
), range(1, 30)));
foreach (
    [
        ['[0]', [$set, $start, $end]],
        ['[0]', [$set, $start, $end, $kill, $again]],
        ['*ran twice*[1]', [$set, $start, $end, ['worker' => 8] + $kill, $again]],
        ['*was lost*[1]', [$set, $start]],
        ['*began early*[1]', [$set, $event('start', 4), $end]],
        ['*overlapped*[1]', [$set, ['overlaps' => true] + $start, $end]],
        ['*another payload*[1]', [$set, ['isWhole' => false] + $start, $end]],
        ['*was never set*[1]', [$start, $end]],
        ['*was replaced*[1]', [$set, $event('call', 2, ['method' => 'cancel']), $start, $end]],
        ['*waited in silence*[1]', [...$late, $check(0), $kill]],
        ['[0]', [...$late, $check(1)]],
        ['[0]', [...$late, ['isOutage' => true, 'until' => 10_000_000] + $kill]],
        ['*beyond maxRunning*[1]', [$set, ['isTooMany' => true] + $start, $end]],
        ['[0]', $paced(1 / 15)],
        ['*beyond perSecond*[1]', $paced(1 / 20)],
        ['[0]', [...$series(5, 1), ...$series(6, 2)]],
        ['*skipped an occurrence*[1]', [...$series(5, 1), ...$series(7, 2)]],
        ['[0]', [$set, $start, $end, $finish('Completed', '<1 1>')]],
        ["*another run's output*[1]", [$set, $start, $end, $finish('Completed', '<2 1>')]],
        ['*wrong ending*[1]', [$set, $start, $end, $finish('Failed')]],
        ['*a process was left*[1]', [$left]],
        ['[0]', [['born' => $left['born'] - 1] + $left]],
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
