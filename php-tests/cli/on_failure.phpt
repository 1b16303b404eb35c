--TEST--
MEXTI_ON_FAILURE gets the event of a last attempt as data, and harms nothing when it fails or hangs
--FILE--
<?php

require __DIR__ . '/command.php';

$daemon = new Daemon(put('app.cron', named_lines(['above' => 'false'])
    . "MEXTI_ON_FAILURE=cat >>\$SCRATCH/\$MEXTI_TASK.events\n"
    . "# mexti: name=start retry=0\n@reboot false\n"
    . named_lines(['good' => 'true', 'bad retry=0' => 'echo \'"$(touch $SCRATCH/code)\'; exit 3', 'slow timeout=0.1' => 'sleep 60'])
    . 'MEXTI_ON_FAILURE=' . held('echo no pager; exit 7') . "\n" . named_lines(['unheard' => 'false'])
    . "MEXTI_ON_FAILURE=\n" . named_lines(['below' => 'false'])), runOptions: ['--live']);
array_map($daemon->run(...), ['unheard', 'above', 'below', 'good', 'slow', 'bad'], ['failed', 'failed', 'failed', 'completed', 'timed_out', 'failed']);
$logged = $daemon->await(2, task: 'bad', event: 'failed');
let_go();
same("MEXTI_ON_FAILURE has failed for unheard: The command exited with status 7\nno pager\n", $daemon->awaitMessage('MEXTI_ON_FAILURE'));
$daemon->stop();

same(['bad.events', 'slow.events', 'start.events'], array_map('basename', glob(scratch('*.events'))));
$event = fn ($task) => json_decode(file_get_contents(scratch("$task.events")), true, 9, JSON_THROW_ON_ERROR);
same($logged + ['output' => "\"$(touch \$SCRATCH/code)\n"], $event('bad'));
same(['timed_out', 2], [$event('slow')['event'], $event('start')['attempt']]);
same([false, 1], [file_exists(scratch('code')), substr_count($daemon->log(), 'MEXTI_ON_FAILURE')]);

echo 'ok';
?>
--EXPECT--
ok
