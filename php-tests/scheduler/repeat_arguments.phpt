--TEST--
repeat() refuses what is no recurrence, names it, and changes nothing
--FILE--
<?php

use mexti\Cron;

require __DIR__ . '/../support/scheduler.php';

$scheduler = frozen();
$scheduler->at('t', 1, 2_000_000_000, 'kept');
$refuses = fn ($class, $pattern, ...$arguments) => throws($class, $pattern, fn () => $scheduler->repeat('t', 1, ...$arguments));
$written = DateInterval::createFromDateString(...);

$backwards = (new DateTime('2027-02-01'))->diff(new DateTime('2027-01-01'));
foreach ([new DateInterval('PT0S'), new DateInterval('P101Y'), $backwards, ...array_map($written, ['999 msec', '-1 day', '1 month -1 day'])] as $interval) {
    $refuses(ValueError::class, '*Argument #3 ($every) must be from 1 second to 100 years long, with no negative part', $interval);
}
foreach (['last day of next month', 'first day of next month', 'last day of', 'next monday', 'wednesday +1 week', '3 weekdays', 'first friday of next month'] as $text) {
    $refuses(ValueError::class, '*Argument #3 ($every) must count only years, months, days and time*', $written($text));
}
$refuses(ValueError::class, '*Argument #3 ($every) must have an occurrence left', new Cron('0 0 0 1 1 * 2020'));
$refuses(TypeError::class, '*Argument #3 ($every) must be of type mexti\Cron|DateInterval, string given', 'P1D');
$refuses(TypeError::class, '*Argument #4 ($from) must be of type*', new DateInterval('P1D'), false);
$refuses(ValueError::class, '*Argument #4 ($from) must be at most 100 years from now', new DateInterval('P1D'), 1e11);
$refuses(TypeError::class, '*Argument #5 ($payload) must hold only*', new DateInterval('P1D'), null, new stdClass());
$refuses(PHP_VERSION_ID < 80300 ? Error::class : DateObjectError::class, '*not been correctly initialized*', (new ReflectionClass(DateInterval::class))->newInstanceWithoutConstructor());
same(['kept', null], [$scheduler->entry('t', 1)->payload, $scheduler->entry('t', 1)->every]);

$scheduler->cron('nightly', '@daily', fn () => null);
throws(ValueError::class, '*must not be a cron task*', fn () => $scheduler->repeat('nightly', 1, new DateInterval('P1D')));

$month = (new DateTime('2027-02-01'))->diff(new DateTime('2027-03-01'));
foreach ([['P1M', $month], ['P14D', new DateInterval('P2W')], ['P1Y1MT1H30M', $written('13 months 90 minutes')], ['PT1.5S', $written('1500 msec')]] as [$every, $interval]) {
    $scheduler->repeat('t', 1, $interval);
    same($every, $scheduler->entry('t', 1)->every);
}

echo 'ok';
?>
--EXPECT--
ok
