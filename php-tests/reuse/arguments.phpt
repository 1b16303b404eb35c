--TEST--
reuse is checked, and on the frozen clock its handler is called in the test itself
--FILE--
<?php

use mexti\Command;
use mexti\Timer;

require __DIR__ . '/reuse.php';

$scheduler = frozen();
$refuses = fn ($must, ...$arguments) =>
    throws(ValueError::class, "*#9 (\$reuse) must be $must", fn () => $scheduler->task('a', ...$arguments));
$refuses('greater than 0', 'time', reuse: 0);
$refuses('greater than 0', 'time', reuse: -1);
$refuses('1 for a Command', new Command('true'), reuse: 2);
$refuses('1 for a task that does not fork', 'time', fork: false, reuse: 2);
$scheduler->task('b', new Command('true'), reuse: 1)->task('c', 'time', fork: false, reuse: 1);

$scheduler->task('a', fn ($run) => note($run->id, getmypid(), time_of_day()), reuse: PHP_INT_MAX);
$scheduler->atMany('a', [1 => Timer::now() + 5, Timer::now() + 5]);
Timer::advance(10);
same([[1, getmypid(), '12:00:05'], [2, getmypid(), '12:00:05']], notes());
finish($scheduler);

echo 'ok';
?>
--EXPECT--
ok
