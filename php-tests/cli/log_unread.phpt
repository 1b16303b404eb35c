--TEST--
When nobody reads the log, jobs run and signals work, and what was dropped is counted
--FILE--
<?php

require __DIR__ . '/command.php';

$file = put('app.cron', named_lines([
    'loud retry=0,0,0,0,0' => 'yes | head -n 30000; exit 1',
    'quiet' => 'true',
]));
$totals = fn () => array_column(mexti_json('status', $file)['tasks'], 'totals', 'task');
$daemon = new Script([...MEXTI, 'run', $file]);
like('* info Running 2 tasks *', $daemon->line());
mexti('trigger', $file, 'loud');
eventually(fn () => $totals()['loud']['Failed'] === 6, 60);
mexti('trigger', $file, 'quiet');
eventually(fn () => $totals()['quiet']['Completed'] === 1);
for ($lines = 0; !str_contains($line = $daemon->line(), ' warning '); $lines++) {
    // The reader is back.
}
like('* warning Dropped * lines of this log, which was not read fast enough', $line);
same(6 * 30002 + 2, $lines + (int) explode(' ', $line)[3]);
mexti('trigger', $file, 'quiet');
like('* started task=quiet *', $daemon->line());

mexti('trigger', $file, 'loud');
eventually(fn () => $totals()['loud']['Failed'] > 6);
$daemon->signal(SIGTERM);
between(0, 30, timed(fn () => same(0, $daemon->wait())));

echo 'ok';
?>
--EXPECT--
ok
