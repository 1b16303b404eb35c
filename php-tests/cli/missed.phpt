--TEST--
Occurrences that passed in downtime are logged, counted and passed to MEXTI_ON_FAILURE
--FILE--
<?php

require __DIR__ . '/command.php';

$last = intdiv(time(), 60) * 60 - 1800;
$file = put('app.cron', "MEXTI_ON_FAILURE=cat >>\$SCRATCH/events\n# mexti: name=job\n" . gmdate('i', $last) . ' * * * * true');
(new Daemon($file, wrapper: three_hours_ago()))->stop();
$daemon = new Daemon($file);
$event = $daemon->await(event: 'missed');
$daemon->stop();
$gap = ['count' => 3, 'first' => gmdate('c', $last - 7200), 'last' => gmdate('c', $last)];
same(['level' => 'warning', 'event' => 'missed', 'task' => 'job'] + $gap, array_slice($event, 1));
same([[$event], ''], [$daemon->events(task: 'job'), $daemon->errors()]);
same($event, json_decode(file_get_contents(scratch('events')), true));

same(3, mexti_json('status', $file)['tasks'][0]['missed']);
like("*\njob: 3 occurrences missed\n*", mexti('status', $file));
like("*\nmexti_task_missed_total{task=\"job\"} 3\n*", mexti('status', $file, '--format', 'prometheus'));
like("*  job  skipped on *\n    3 occurrences were missed, from *", mexti('history', $file));

echo 'ok';
?>
--EXPECT--
ok
