--TEST--
A repeating entry follows the calendar of its zone, also after years with no worker
--FILE--
<?php

use mexti\CatchUp;
use mexti\Cron;
use mexti\Run;
use mexti\Timer;

require __DIR__ . '/../support/scheduler.php';

$scheduler = frozen();
$dues = [];
$scheduler->task('t', function (Run $run) use (&$dues) {
    $dues[$run->id][] = $run->due->getTimestamp();
});
$in = function ($zone, $id, $format) use (&$dues) {
    return array_map(fn ($due) => (new DateTime("@$due"))->setTimezone(new DateTimeZone($zone))->format($format), $dues[$id]);
};

$scheduler->repeat('t', 'month', new DateInterval('P1M'), new DateTime('2027-01-31 09:00 America/New_York'));
$scheduler->repeat('t', 'leap', new DateInterval('P1Y'), new DateTime('2024-02-29 00:00'));
$scheduler->repeat('t', 'spring', new DateInterval('P1D'), new DateTime('2027-03-27 02:30 Europe/Berlin'));
$scheduler->repeat('t', 'autumn', new DateInterval('P1D'), new DateTime('2027-10-30 02:30 Europe/Berlin'));
$scheduler->repeat('t', 'hours', new DateInterval('PT24H'), new DateTime('2027-03-27 12:00 Europe/Berlin'));
$scheduler->repeat('t', 'cron', new Cron('0 8 L * *', 'Asia/Tokyo'), strtotime('2027-02-01'));
$scheduler->repeat('t', 'once', new Cron('0 0 0 1 6 * 2027'));
date_default_timezone_set('Europe/London');
$scheduler->repeat('t', 'script', DateInterval::createFromDateString('3 months'));
same(['P1M', '0 8 L * *', 'P3M'], array_map(fn ($id) => $scheduler->entry('t', $id)->every, ['month', 'cron', 'script']));
Timer::advance(430 * 86400);

same(['01-31 09', '02-28 09', '03-31 09', '04-30 09'], array_slice($in('America/New_York', 'month', 'm-d H'), 0, 4));
same(['2028-02-29', 14], [$in('America/New_York', 'month', 'Y-m-d')[13], count($dues['month'])]);
same(['2027-02-28', '2028-02-29'], $in('UTC', 'leap', 'Y-m-d'));
same(['27 02:30', '28 03:30', '29 02:30'], array_slice($in('Europe/Berlin', 'spring', 'd H:i'), 0, 3));
same(['30 02:30 CEST', '31 02:30 CEST', '01 02:30 CET'], array_slice($in('Europe/Berlin', 'autumn', 'd H:i T'), 0, 3));
same(['27 12', '28 13'], array_slice($in('Europe/Berlin', 'hours', 'd H'), 0, 2));
same(['02-28 08', '03-31 08'], array_slice($in('Asia/Tokyo', 'cron', 'm-d H'), 0, 2));
same(['04-01 12', '07-01 12', '10-01 12', '01-01 12'], $in('Europe/London', 'script', 'm-d H'));
same([['06-01'], null], [$in('UTC', 'once', 'm-d'), $scheduler->entry('t', 'once')]);

$scheduler->clear('t');
$dues = [];
foreach (CatchUp::cases() as $catchUp) {
    $scheduler->repeat('t', $catchUp->name, new DateInterval('P1M'), Timer::now(), catchUp: $catchUp);
}
$scheduler->repeat('t', 'often', new Cron('* * * * * *', 'Europe/Berlin'));
$scheduler->stop();
Timer::advance(0);
Timer::advance(1830 * 86400);
$scheduler->start();
Timer::advance(0);
same(['Latest' => 1, 'All' => 61, 'often' => 1], array_map('count', $dues));
same(61, count(array_unique($in('UTC', 'All', 'Y-m'))));
same(61 + 60 + 1830 * 86400 - 1, $scheduler->status('t')['t']['missed']);

echo 'ok';
?>
--EXPECT--
ok
