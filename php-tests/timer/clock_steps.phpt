--TEST--
When the wall clock is stepped while a driver sleeps, at() and cron() follow, and delays don't
--FILE--
<?php

require __DIR__ . '/../support/bootstrap.php';
require __DIR__ . '/../support/drivers.php';

$shim = scratch('clock_step.so');
same('[0]', (new Script(['cc', '-shared', '-fPIC', '-o', $shim, __DIR__ . '/../support/clock_step.c']))->result());
// PHP binds an extension to libc directly, unless that is preloaded too.
preg_match('~/\S+/mexti\.so~', file_get_contents('/proc/self/maps'), $library);
$start = fn ($driver, $by, $code) => Script::start(
    WITH_DRIVERS . "\$now = Timer::now(); \$say = fn (\$word) => print(\$word); $code; driver('$driver')();",
    [],
    ['LD_PRELOAD' => "$shim $library[0]", 'STEP_AFTER' => '2', 'STEP_BY' => $by]
);

$scripts = [];
// A caller that sleeps for nextDelay() can't be woken.
foreach (array_diff(driver_names(), ['dispatch']) as $driver) {
    $scripts[] = ['at cron delay[0]', $start($driver, '90000', <<<'PHP'
        Timer::at($now + 600, $say, 'at');
        $hour = gmdate('G', (int) $now + 2 * 3600);
        Timer::cron("* $hour * * *", fn () => $say(' cron'), 'UTC');
        Timer::after(4000, fn () => Timer::clearAll() && $say(' delay'))
        PHP)];
    $scripts[] = ['delay at[0]', $start($driver, '-2.5', <<<'PHP'
        Timer::at($now + 3, fn () => $say(Timer::now() >= $now + 2.999 ? ' at' : ' early'));
        Timer::after(4000, $say, 'delay')
        PHP)];
    $scripts[] = ['rising[0]', $start($driver, '-2', <<<'PHP'
        Timer::cron('* * * * * *', function ($occurrence) use ($say) {
            static $last, $count = 0;
            $occurrence > $last || $say('twice');
            $last = $occurrence;
            ++$count === 4 && Timer::clearAll() && $say('rising');
        })
        PHP)];
}
foreach ($scripts as [$expected, $script]) {
    same($expected, $script->result());
}

echo 'ok';
?>
--EXPECT--
ok
