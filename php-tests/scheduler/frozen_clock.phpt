--TEST--
On the frozen clock, advance() runs handlers in the process, with their retries, and waits for a command
--FILE--
<?php

use mexti\Command;
use mexti\Run;
use mexti\Scheduler;
use mexti\Timer;

require __DIR__ . '/../support/scheduler.php';

$scheduler = frozen();
$log = [];
$scheduler->task('charge', function (Run $run) use (&$log) {
    $log[] = time_of_day() . " $run->attempt for {$run->due->format('H:i:s')}";
    throw new RuntimeException('declined');
});
$scheduler->task('shell', new Command('echo "$MEXTI_TASK $MEXTI_ID $MEXTI_DUE $MEXTI_ATTEMPT"'));
$scheduler->at('charge', 1, Timer::now() + 60);
$scheduler->at('shell', 'x y', Timer::now() + 0.5);
Timer::advance(59.999999);
same([[], "shell x y 1798804800.5 1\n"], [$log, $scheduler->history('shell')[0]['output']]);
Timer::advance(365 * 86400);
$times = ['12:01:00 1', '12:01:01 2', '12:01:11 3', '12:02:11 4', '12:12:11 5', '13:12:11 6'];
same(array_map(fn ($time) => "$time for 12:01:00", $times), $log);
same([[0, 0, 1], null], [counts($scheduler, 'charge'), $scheduler->dueAt('charge', 1)]);
like('Uncaught RuntimeException: declined in *', $scheduler->history('charge')[0]['reason']);
same([1798809131.0, 0.0], [$scheduler->history()[0]['startedAt'], $scheduler->history()[0]['seconds']]);

same([], (new Scheduler('sqlite::memory:'))->status());
throws(Error::class, '*would wait for ever on a frozen clock*', $scheduler->run(...));
throws(Error::class, '*would wait for ever on a frozen clock*', Timer::loop(...));
finish($scheduler);

echo 'ok';
?>
--EXPECT--
ok
