--TEST--
freeze() stops the clock, advance() runs a year at once, and unfreeze() lets it go on
--FILE--
<?php

use mexti\Timer;

require __DIR__ . '/../support/bootstrap.php';

throws(Error::class, 'Timer::advance() needs a frozen clock*', fn () => Timer::advance(1));
between(-60, 60, Timer::now() - microtime(true));
Timer::freeze(new DateTime('2030-01-01 00:00:00.25'));
usleep(2000);
same(1893456000.25, Timer::now());

$days = [];
$daily = Timer::cron('@daily', function ($day) use (&$days) {
    $days[] = $day->format('U') == Timer::now() ? $day->format('z') : 'wrong';
});
same([365, 1893456000.25 + 365 * 86400], [Timer::advance(365 * 86400), Timer::now()]);
same(implode(' ', [...range(1, 364), 0]), implode(' ', $days));
throws(Error::class, 'Timer::loop() would wait for ever on a frozen clock*', Timer::loop(...));
Timer::clear($daily);

Timer::after(0, fn () => throws(Error::class, 'Timer::advance() cannot be called while*', fn () => Timer::advance(1)));
same(1, Timer::advance(0));
if (!UNDER_VALGRIND) {
    $id = Timer::after(0, function () use (&$id) {
        Timer::reset($id);
    });
    throws(Error::class, 'Timer::advance() cannot move on*', fn () => Timer::advance(1));
    Timer::clearAll();
}

Timer::after(100_000, 'time');
Timer::advance(40);
Timer::unfreeze();
between(30, 60, Timer::nextDelay());
between(-60, 60, Timer::now() - microtime(true));

echo 'ok';
?>
--EXPECT--
ok
