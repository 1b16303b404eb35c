--TEST--
SIGTERM lets running jobs finish and starts no more, and a second signal kills them
--FILE--
<?php

require __DIR__ . '/command.php';

$file = put('app.cron', named_lines(['slow' => 'echo $$ >$SCRATCH/pid; ' . held('echo done'), 'other' => 'true']));
$daemon = new Daemon($file);
$daemon->trigger('slow');
$job = eventually(fn () => (int) @file_get_contents(scratch('pid')));
$daemon->process->signal(SIGTERM);
$daemon->awaitMessage('Stopping');
pause(0.3);
$daemon->process->signal(SIGINT);
same([1, false], [$daemon->process->wait(), is_running($job)]);
like('*killed, as its worker was told to stop', mexti_json('history', $file)[0]['reason']);

$daemon = new Daemon($file);
$daemon->trigger('slow');
$daemon->await(event: 'started');
// systemd signals each process, and timeout(1) signals one twice. Neither must count as a second signal.
posix_kill($daemon->worker(), SIGTERM);
$daemon->process->signal(SIGTERM);
$daemon->process->signal(SIGINT);
$daemon->awaitMessage('Stopping');
mexti('trigger', $file, 'other');
pause(0.2);
let_go();
same([0, []], [$daemon->process->wait(), $daemon->events(task: 'other')]);
same("done\n", mexti_json('history', $file)[0]['output']);

echo 'ok';
?>
--EXPECT--
ok
