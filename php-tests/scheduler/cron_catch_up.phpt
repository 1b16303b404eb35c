--TEST--
Of the occurrences missed in downtime, None runs one that is under a minute late, Latest the last, and All each
--FILE--
<?php

use mexti\CatchUp;
use mexti\Run;
use mexti\Timer;

require __DIR__ . '/../support/scheduler.php';

$scheduler = frozen();
$log = [];
foreach (CatchUp::cases() as $catchUp) {
    $scheduler->cron($catchUp->name, '*/10 * * * *', function (Run $run) use (&$log) {
        $log[$run->task][] = $run->due->format('H:i T');
    }, 'Europe/Berlin', catchUp: $catchUp);
}
$down = function ($seconds) use ($scheduler, &$log) {
    $log = ['None' => [], 'Latest' => [], 'All' => []];
    $scheduler->stop();
    Timer::advance($seconds);
    $scheduler->start();
    Timer::advance(0);
    return array_map(fn ($dues) => str_replace(' CET', '', implode(' ', $dues)), array_values($log));
};
Timer::advance(0);
same([], $log);
same(['13:30', '13:30', '13:10 13:20 13:30'], $down(30 * 60 + 59));
same(['', '13:50', '13:40 13:50'], $down(20 * 60 + 1));
same(['', '', ''], $down(60));
Timer::advance(8 * 60);
same(['None' => ['14:00 CET'], 'Latest' => ['14:00 CET'], 'All' => ['14:00 CET']], $log);
finish($scheduler);

echo 'ok';
?>
--EXPECT--
ok
