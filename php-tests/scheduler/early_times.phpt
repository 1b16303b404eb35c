--TEST--
A time before 1970 is kept, and one before 1678 is refused, as a date and as a number alike
--FILE--
<?php

require __DIR__ . '/../support/scheduler.php';

on_each_client(function ($scheduler) {
    foreach (['-1', '-1.25', '-9214560000'] as $timestamp) {
        $date = new DateTimeImmutable("@$timestamp");
        $scheduler->atMany('a', ['number' => +$timestamp, 'date' => $date]);
        same(true, $date == $scheduler->dueAt('a', 'number') && $date == $scheduler->dueAt('a', 'date'));
    }
    foreach ([-9214560001, new DateTime('@-9214560001'), new DateTime('0000-00-00'), -1e300] as $time) {
        throws(ValueError::class, '*($time) must be in the year 1678 or later', fn () => $scheduler->move('a', 'date', $time));
    }

    $scheduler->task('a', fn ($run) => note($run->due->format('c')), fork: false)->start();
    work_until(fn () => count(notes()) === 2);
    finish($scheduler);
    same(array_fill(0, 2, '1678-01-01T00:00:00+00:00'), notes());
});

$ran = 0;
mexti\Timer::at(-1e12, function () use (&$ran) {
    $ran++;
});
mexti\Timer::at(new DateTime('1500-01-01'), function () use (&$ran) {
    $ran++;
});
mexti\Timer::loop();
same(2, $ran);

echo 'ok';
?>
--EXPECT--
ok
