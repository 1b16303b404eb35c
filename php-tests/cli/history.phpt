--TEST--
history shows why a run failed, with the end of its output and no raw control character
--FILE--
<?php

require __DIR__ . '/command.php';

$daemon = new Daemon($file = put('app.cron', named_lines([
    'bad' => 'seq 11; printf "\033]0;title\007\302\233\r\342\200\256"; exit 3',
    'good' => 'echo fine',
    'wide' => 'seq -s " " 1000',
])));
same("No run has ended yet.\n[0]", mexti('history', $file));
$daemon->run('wide');
$daemon->run('bad', 'failed');
$daemon->run('good');
$daemon->stop();

$history = fn (...$options) => preg_replace(['/\d{4}-\S+ [\d:]+/', '/after .*/'], ['T', '...'], mexti('history', $file, ...$options));
$bad = "T  bad  failed ...\n    The command exited with status 3\n    (2 earlier lines in --format json)\n    | "
    . implode("\n    | ", [...range(3, 11), '\x1b]0;title\x07\u{9b}\r\u{202e}']) . "\n";
same("T  good  completed ...\n{$bad}T  wide  completed ...\n[0]", $history());
same("{$bad}[0]", $history('--failed', '--limit', '1'));
same("T  good  completed ...\n    | fine\n[0]", $history('GOOD'));
same("T  wide  completed ...\n    | ..." . substr(implode(' ', range(1, 1000)), -500) . "\n[0]", $history('wide'));

same(0, preg_match('/[^\n\P{Cc}]|\x{202e}/u', mexti('history', $file, '--format', 'json')));
same((new mexti\Scheduler('sqlite:' . glob(scratch('state/mexti/*.db'))[0]))->history(), mexti_json('history', $file));

echo 'ok';
?>
--EXPECT--
ok
