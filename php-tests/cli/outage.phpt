--TEST--
A daemon starts while its store is down, runs its @reboot lines, and goes on when the store is back
--FILE--
<?php

require __DIR__ . '/command.php';
require __DIR__ . '/../support/RedisServer.php';

$redis = new RedisServer('--requirepass', 'secret');
$redis->process->kill();
putenv("MEXTI_STORE=redis://:secret@127.0.0.1:$redis->port");
$daemon = new Daemon($file = put('app.cron', "# mexti: name=start\n@reboot true\n" . named_lines(['job' => 'true'])));
$daemon->await(task: 'start', event: 'completed');
like('mexti: Cannot use the store *[1]', $status = mexti('status', $file));

$redis->start();
eventually(fn () => str_contains(mexti('status', $file), '1 worker is alive'));
$daemon->run('job');
$daemon->stop();
like('*The worker goes on when the store is back*', $daemon->errors());
same(false, str_contains($status . $daemon->log() . $daemon->errors(), 'secret'));

echo 'ok';
?>
--EXPECT--
ok
