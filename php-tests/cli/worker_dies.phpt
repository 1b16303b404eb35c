--TEST--
A worker that dies is replaced, one whose supervisor dies finishes its jobs, and stop() ends the command
--FILE--
<?php

require __DIR__ . '/command.php';

$file = put('app.cron', "# mexti: name=start\n@reboot true\n" . named_lines(['slow' => held()]));
$daemon = new Daemon($file);
$daemon->await(event: 'completed');
posix_kill($daemon->worker(), SIGKILL);
same('The worker was ended by signal 9 (SIGKILL). Another starts in 1 s', $daemon->awaitMessage('The worker'));
$worker = $daemon->worker(2);
$daemon->trigger('slow');
$daemon->await(task: 'slow');

$daemon->process->kill();
pause(0.1);
let_go();
eventually(fn () => !is_running($worker));
same(['start', 'slow'], array_column($daemon->events(event: 'completed'), 'task'));

like('*completed task=once id=1 *Stopped*[0]', mexti('run', app('$s->task("once", fn () => $s->stop(), fork: false)->at("once", 1, 0)')));

echo 'ok';
?>
--EXPECT--
ok
