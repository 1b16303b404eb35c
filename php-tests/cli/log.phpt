--TEST--
The log has a line for each start and end, and the output, with no raw control character
--FILE--
<?php

require __DIR__ . '/command.php';

$file = put('app.cron', named_lines([
    'bad retry=0' => 'printf "\033[2Jone\r\ntwo\tx\302\233\177\377" >&2; exit 3',
    'slow timeout=0.1' => 'sleep 60',
]));
$daemon = new Daemon($file, format: 'text');
$daemon->trigger('bad');
eventually(fn () => substr_count($daemon->log(), ' failed ') === 2);
$daemon->stop();
$attempt = fn ($number) => <<<END
    T started task=bad due=T attempt=$number
    T output task=bad | \\x1b[2Jone
    T output task=bad | two    x\\u{9b}\\x7f\\xff
    T failed task=bad due=T attempt=$number seconds=* reason="The command exited with status 3"
    END;
$log = preg_replace('/\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d\+00:00/', 'T', $daemon->log());
like("T info Running 2 tasks of $file in process *\n{$attempt(1)}\n{$attempt(2)}\nT info Stopping*\nT info Stopped\n", $log);

$daemon = new Daemon($file);
$end = $daemon->run('bad', 'failed');
same(['time', 'level', 'event', 'task', 'due', 'attempt', 'seconds', 'reason', 'output'], array_keys($end));
same(['error', "\e[2Jone\r\ntwo\tx\u{9b}\x7f\u{fffd}"], [$end['level'], $end['output']]);
between(time() - 20, time(), strtotime($end['due']));
$end = $daemon->run('slow', 'timed_out');
same('Timeout of 0.1 seconds exceeded', $end['reason']);
between(0.1, 20, $end['seconds']);
$daemon->stop();
same([0, ''], [preg_match('/[^\n\P{Cc}]/u', $daemon->log()), $daemon->errors()]);

echo 'ok';
?>
--EXPECT--
ok
