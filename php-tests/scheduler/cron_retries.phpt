--TEST--
An occurrence replaces a waiting retry, except under All, and after the last attempt the task goes on
--FILE--
<?php

use mexti\CatchUp;
use mexti\Run;
use mexti\Timer;

require __DIR__ . '/../support/scheduler.php';

$scheduler = frozen();
$log = [];
foreach ([CatchUp::Latest, CatchUp::All] as $catchUp) {
    $scheduler->cron($catchUp->name, '* * * * *', function (Run $run) use (&$log) {
        $log[$run->task][] = substr(time_of_day(), 3) . " {$run->due->format('i')}/$run->attempt";
        $run->due->format('i') === '01' && throw new Exception();
    }, retryDelays: [10, 70], catchUp: $catchUp);
}
Timer::advance(180);
same(['01:00 01/1', '01:10 01/2', '02:00 02/1', '03:00 03/1'], $log['Latest']);
same(['01:00 01/1', '01:10 01/2', '02:20 01/3', '02:20 02/1', '03:00 03/1'], $log['All']);
same([1, 0, 0], counts($scheduler, 'All'));
finish($scheduler);

echo 'ok';
?>
--EXPECT--
ok
