--TEST--
Two daemons on one Redis run each occurrence once between them, and each its own @reboot lines
--FILE--
<?php

require __DIR__ . '/command.php';

require __DIR__ . '/../support/RedisServer.php';

$redis = new RedisServer();
putenv("MEXTI_STORE=$redis->url");
$lines = array_map(fn ($number) => "* * * * * echo $number >>\$SCRATCH/ran", range(1, 8));
$file = put('app.cron', minute_ends_in(4) . "\n# mexti: name=start\n@reboot true\n" . implode("\n", $lines));
$daemons = [new Daemon($file), new Daemon($file)];
like("*\n2 workers are alive.\n[0]", mexti('status', $file));
like("*\nNo worker is alive.\n[0]", mexti('status', $file, '--namespace', 'other'));

eventually(fn () => count([...$daemons[0]->events(event: 'completed'), ...$daemons[1]->events(event: 'completed')]) >= 10);
pause(0.3);
foreach ($daemons as $daemon) {
    $daemon->stop();
    same(1, count($daemon->events(task: 'start', event: 'completed')));
}
$ran = array_map('intval', file(scratch('ran')));
sort($ran);
same(range(1, 8), $ran);
same([2, 1, 1, 1, 1, 1, 1, 1, 1], array_column(array_column(mexti_json('status', $file)['tasks'], 'totals'), 'Completed'));
same(false, file_exists(scratch('state')));

echo 'ok';
?>
--EXPECT--
ok
