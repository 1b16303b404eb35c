--TEST--
jitter puts off the start of each task by a delay of its own, and leaves $due as it is
--FILE--
<?php

use mexti\Run;
use mexti\Timer;

require __DIR__ . '/../support/scheduler.php';

$scheduler = frozen();
throws(ValueError::class, '*($jitter) must be between 0 and*', fn () => $scheduler->cron('a', '@daily', 'time', jitter: -1));
$delays = [];
foreach (range(1, 20) as $task) {
    $scheduler->cron("task $task", '@hourly', function (Run $run) use (&$delays) {
        $delays[$run->due->format('H:i:s')][] = Timer::now() - $run->due->getTimestamp();
    }, jitter: 300);
}
Timer::advance(2 * 3600 + 301);
same(['13:00:00' => 20, '14:00:00' => 20], array_map('count', $delays));
array_map(fn ($delay) => between(0, 300, $delay), array_merge(...array_values($delays)));
between(10, 20, count(array_unique($delays['13:00:00'])));
finish($scheduler);

echo 'ok';
?>
--EXPECT--
ok
