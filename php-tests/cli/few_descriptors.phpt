--TEST--
300 lines that are due together all run, though the descriptors allow only some at a time
--FILE--
<?php

require __DIR__ . '/command.php';

$file = put('app.cron', implode(array_map(fn ($number) => "@reboot flock -s \$SCRATCH/gate echo $number\n", range(1, 300))));
flock($gate = fopen(scratch('gate'), 'ce'), LOCK_EX);
$daemon = new Daemon($file, wrapper: ['sh', '-c', 'ulimit -n 128; exec "$@"', 'sh']);
eventually(fn () => str_contains($daemon->errors(), 'Too many open files'));
fclose($gate);
eventually(fn () => substr_count($daemon->log(), '"completed"') === 300, 120);
$daemon->stop();
$numbers = array_map('intval', array_column($daemon->events(event: 'completed', attempt: 1), 'output'));
sort($numbers);
same(range(1, 300), $numbers);
same([[], []], [$daemon->events(level: 'error'), $daemon->events(level: 'warning')]);

echo 'ok';
?>
--EXPECT--
ok
