--TEST--
A file that is broken at a reload is logged, and the old version goes on
--FILE--
<?php

require __DIR__ . '/command.php';

$daemon = new Daemon($file = put('app.cron', named_lines(['job' => 'echo old'])));
put('app.cron', named_lines(['job' => 'echo new']) . '61 * * * * true');
$daemon->reload();
like("app.cron has 1 error\napp.cron:3: error: *", $daemon->awaitMessage('1 error'));
$daemon->awaitMessage('The old version goes on');
like("app.cron:3: error: *\nTASK*\njob *1 worker is alive.\n[0]", mexti('status', $file));
mexti('trigger', $file, 'job');
same("old\n", $daemon->await(event: 'completed')['output']);
$daemon->stop();

$good = fn ($word) => app('$s->cron("job", "' . SELDOM . "\", fn () => print '$word')");
$daemon = new Daemon($good('old'));
$faults = ['}', 'throw new Exception("no database")', 'exit(0)', 'class A {} class A {}', '$s = 5', 'posix_kill(getmypid(), 9)'];
foreach ($faults as $number => $code) {
    app($code);
    $daemon->reload();
    $daemon->awaitMessage('The old version goes on', $number + 1);
}
like('Exception: no database in app.php:1*', $daemon->awaitMessage('no database'));
$good('new');
same('old', $daemon->run('job')['output']);
$daemon->reload();
eventually(fn () => !is_running($daemon->worker()));
same('new', $daemon->run('job')['output']);
$daemon->stop();

echo 'ok';
?>
--EXPECT--
ok
