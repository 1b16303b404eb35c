--TEST--
An @reboot line has retries and a history, and a reload neither repeats nor ends it
--FILE--
<?php

require __DIR__ . '/command.php';

$file = put('app.cron', "# mexti: name=start retry=0.1\n@reboot " . held('echo $MEXTI_ATTEMPT; [ $MEXTI_ATTEMPT = 2 ]'));
$daemon = new Daemon($file);
$daemon->reload();
$daemon->worker(2);
pause(0.1);
let_go();
eventually(fn () => !is_running($daemon->worker()));
same(['started', 'failed', 'started', 'completed'], array_column($daemon->events(task: 'start'), 'event'));
same(["2\n" => 'Completed', "1\n" => 'Failed'], array_column(mexti_json('history', $file), 'status', 'output'));
like('*start  -      at start  ok * ago   1       1        0*[0]', mexti('status', $file));
like('mexti: start is an @reboot line*[1]', mexti('trigger', $file, 'start'));
$daemon->stop();

echo 'ok';
?>
--EXPECT--
ok
