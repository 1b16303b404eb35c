--TEST--
Two signals end a worker that is stuck in a handler, and one ends a worker that is stuck loading
--FILE--
<?php

require __DIR__ . '/command.php';

$file = app('$s->task("stuck", function () { for (;;) sleep(1); }, fork: false)->at("stuck", 1, 0)');
$daemon = new Daemon($file);
$daemon->await(event: 'started');
app('touch(getenv("SCRATCH") . "/loading"); for (;;) sleep(1)');
$daemon->reload();
eventually(fn () => file_exists(scratch('loading')));
$daemon->process->signal(SIGTERM);
$daemon->awaitMessage('Stopping');
$pid = $daemon->process->pid;
eventually(fn () => trim(file_get_contents("/proc/$pid/task/$pid/children")) === (string) $daemon->worker());
pause(0.3);
$daemon->process->signal(SIGTERM);
same([1, false], [$daemon->process->wait(), is_running($daemon->worker())]);

echo 'ok';
?>
--EXPECT--
ok
