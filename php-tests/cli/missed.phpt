--TEST--
Occurrences that passed in downtime are logged, counted and passed to MEXTI_ON_FAILURE
--FILE--
<?php

require __DIR__ . '/command.php';

$file = put('app.cron', "MEXTI_ON_FAILURE=cat >>\$SCRATCH/events\n# mexti: name=job\n0 0 0 1 1 * 2020-2022 true\n");
$store = ['--store', 'sqlite:' . scratch('app.db')];
// The store in memory aside, only the system's clock counts, so the task is made to have been there since 2019.
(new Daemon($file, $store))->stop();
backdate(scratch('app.db'));
$daemon = new Daemon($file, $store);
$event = $daemon->await(event: 'missed');
$daemon->stop();
same(['level' => 'warning', 'event' => 'missed', 'task' => 'job', 'count' => 3, 'first' => '2020-01-01T00:00:00+00:00', 'last' => '2022-01-01T00:00:00+00:00'], array_slice($event, 1));
same($event, json_decode(file_get_contents(scratch('events')), true));

same(3, mexti_json('status', $file, ...$store)['tasks'][0]['missed']);
like("*\njob: 3 occurrences missed\n*", mexti('status', $file, ...$store));
like("*\nmexti_task_missed_total{task=\"job\"} 3\n*", mexti('status', $file, '--format', 'prometheus', ...$store));
like("*  job  skipped on *\n    3 occurrences were missed, from 2020-01-01 *", mexti('history', $file, ...$store));

echo 'ok';
?>
--EXPECT--
ok
