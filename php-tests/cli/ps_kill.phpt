--TEST--
ps shows a run and its output so far, and kill ends it for good
--FILE--
<?php

require __DIR__ . '/command.php';

$file = put('app.cron', "# mexti: name=start\n@reboot true\n" . named_lines([
    'slow retry=0' => 'seq 11; printf "\033[2J"; exec sleep 60',
    'idle' => 'true',
]));
with_each_store(function ($store) use ($file) {
    $daemon = new Daemon($file, $store);
    same("No run is under way.\n[0]", mexti('ps', $file, ...$store));
    same("No run of slow is under way.\n[0]", mexti('kill', $file, 'slow', ...$store));
    $daemon->trigger('slow');
    $run = eventually(fn () => array_filter(mexti_json('ps', $file, ...$store), fn ($run) => str_ends_with($run['output'] ?? '', 'J')))[0];
    same(['task', 'id', 'due', 'attempt', 'host', 'pid', 'startedAt', 'output'], array_keys($run));
    same(['slow', null, 1, gethostname(), true], [$run['task'], $run['id'], $run['attempt'], $run['host'], is_running($run['pid'])]);
    $head = "20*  slow  running for *s on $run[host], process $run[pid]*";
    like("$head\n    (2 earlier lines in --format json)\n    | 3\n*    | 11\n    | \\x1b[2J\n[0]", mexti('ps', $file, 'slow', ...$store));
    same([], mexti_json('ps', $file, 'idle', ...$store));

    same("mexti: No run of slow for \"7\" is under way\n[1]", mexti('kill', $file, 'slow', '7', ...$store));
    same("Told 1 run of slow to end.\n[0]", mexti('kill', $file, 'slow', ...$store));
    like('*killed*', $daemon->await(task: 'slow', event: 'failed')['reason']);
    eventually(fn () => mexti_json('ps', $file, ...$store) === []);
    like('mexti: start is an @reboot line*[1]', mexti('kill', $file, 'start', ...$store));
    $daemon->stop();
    same(1, count($daemon->events(task: 'slow', event: 'started')));
});

$file = app('$s->task("child", fn () => sleep(60), concurrency: 2)->task("inside", fn () => exec(' . var_export(held(), true) . '), fork: false)');
$scheduler = new mexti\Scheduler('sqlite:' . scratch('app.db'));
$scheduler->atMany('child', [-1 => 0, 'b' => 0]);
$daemon = new Daemon($file);
$daemon->await(2, event: 'started');
same("Told 1 run of child for \"-1\" to end.\n[0]", mexti('kill', $file, 'child', '-1'));
$daemon->await(id: '-1', event: 'failed');
eventually(fn () => array_column(mexti_json('ps', $file), 'id') === ['b']);
mexti('kill', $file, 'child');
$daemon->await(id: 'b', event: 'failed');
$scheduler->at('inside', 1, 0);
$daemon->await(task: 'inside');
like("mexti: The run of inside can't be killed: it is not forked*[1]", mexti('kill', $file, 'inside'));
let_go();
$daemon->stop();

echo 'ok';
?>
--EXPECT--
ok
