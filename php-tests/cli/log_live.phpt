--TEST--
With --live, each line is logged as it comes, and only once
--FILE--
<?php

require __DIR__ . '/command.php';

$file = put('app.cron', named_lines(['job' => 'printf "one\033\n\n"; ' . held('printf last; false')]));
$daemon = new Daemon($file, runOptions: ['--live']);
$daemon->trigger('job');
same(['time', 'level', 'event', 'task', 'due', 'attempt', 'output'], array_keys($daemon->await(event: 'output')));
let_go();
same(false, isset($daemon->await(event: 'failed')['output']));
$daemon->stop();
same(["one\e", '', 'last'], array_column($daemon->events(event: 'output'), 'output'));
same("one\e\n\nlast", mexti_json('history', $file)[0]['output']);

$daemon = new Daemon($file, format: 'text', runOptions: ['--live']);
$daemon->trigger('job');
eventually(fn () => str_contains($daemon->log(), ' failed '));
$daemon->stop();
$lines = array_map(fn ($line) => substr($line, 26), explode("\n", $daemon->log()));
same(['output task=job | one\x1b', 'output task=job | ', 'output task=job | last'], array_slice($lines, 2, 3));
like('failed task=job *', $lines[5]);

// Of a flood, lines are left out. Its end is logged all the same.
$daemon = new Daemon(put('app.cron', named_lines(['job' => 'seq 300000; echo the cause; false'])), format: 'text', runOptions: ['--live']);
$daemon->trigger('job');
eventually(fn () => str_contains($daemon->log(), ' failed '));
$daemon->stop();
same(1, substr_count($daemon->log(), "| the cause\n"));

echo 'ok';
?>
--EXPECT--
ok
