--TEST--
status in JSON agrees with status(), and its Prometheus form keeps to that format
--FILE--
<?php

require __DIR__ . '/command.php';

$name = "a\"b\\c\nd\e\xff";
$file = app('echo "noise"; $s->task(' . var_export($name, true) . ', fn ($run) => $run->id === 1 || intdiv(1, 0), [], fork: false)');
$scheduler = new mexti\Scheduler('sqlite:' . scratch('app.db'));
$scheduler->atMany($name, [1 => 1, 2 => 2, 3 => 4000000000.5]);
$daemon = new Daemon($file);
$daemon->await(event: 'failed');
$daemon->stop();
$status = fn ($format) => shell_exec(implode(' ', array_map('escapeshellarg', [...MEXTI, 'status', $file, '--format', $format])) . ' 2>/dev/null');

[$task] = json_decode($status('json'), true)['tasks'];
same($scheduler->status()[$name], array_diff_key($task, array_flip(['task', 'lastStatus', 'lastEnded'])));
same('Failed', $task['lastStatus']);

$label = 'task="a\"b\\\\c\nd\\\\x1b\\\\xff"';
$families = array_slice(explode('# HELP ', $status('prometheus')), 1);
$samples = [];
foreach ($families as $family) {
    preg_match('/^(mexti_[a-z_]+) [^\n]+\n# TYPE \1 (gauge|counter)\n((?:\1\{[^\n]+\} [\d.]+\n)+)$/D', $family, $match) || fail($family);
    same($match[2] === 'counter', str_ends_with($match[1], '_total'));
    array_push($samples, ...explode("\n", trim(strtr($match[3], [$label => 'T', 'mexti_task_' => '']))));
}
like('last_success_timestamp_seconds{T} ' . (int) $task['lastSuccess'] . '*', array_pop($samples));
same([
    'runs_total{T,status="completed"} 1', 'runs_total{T,status="skipped"} 0', 'runs_total{T,status="failed"} 1',
    'runs_total{T,status="timed_out"} 0', 'missed_total{T} 0', 'waiting_entries{T} 1', 'overdue_entries{T} 0', 'running_entries{T} 0',
    'failed_entries{T} 1', 'workers{T} 0', 'paused{T} 0', 'stalled{T} 0', 'stuck{T} 0', 'next_run_timestamp_seconds{T} 4000000000.5',
], $samples);

echo 'ok';
?>
--EXPECT--
ok
