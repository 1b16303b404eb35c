--TEST--
Seeded expressions agree with dragonmantank/cron-expression
--SKIPIF--
<?php

require __DIR__ . '/../support/packages.php';

needs_package('php-dragonmantank-cron-expression');
?>
--FILE--
<?php

use mexti\Cron;

require __DIR__ . '/../support/bootstrap.php';

error_reporting(E_ALL & ~E_DEPRECATED);
set_include_path('/usr/share/php');
require 'Cron/autoload.php';

// The forms in which the two differ on purpose are left out; docs/cron.md lists them.
function field($low, $high, $starWithStep = true)
{
    $from = mt_rand($low, $high - 1);
    $to = mt_rand($from + 1, $high);
    return match (mt_rand($starWithStep ? 0 : 1, 6)) {
        0 => '*/' . mt_rand(1, intdiv($high, 2)),
        1, 2 => '*',
        3 => "$from",
        4 => "$from,$to",
        5 => "$from-$to",
        6 => "$from-$to/" . mt_rand(1, min($to - $from, $high - 1)),
    };
}

mt_srand(6);
for ($i = 0; $i < many(4000); $i++) {
    [$day, $weekday] = match ($i % 10) {
        0 => [['L', mt_rand(1, 28) . 'W'][mt_rand(0, 1)], '*'],
        1 => ['*', mt_rand(0, 6) . ['L', '#' . mt_rand(1, 4)][mt_rand(0, 1)]],
        2 => [field(1, 28), '*'],
        3 => ['*', field(0, 6)],
        default => [field(1, 28, false), field(0, 6, false)],
    };
    $text = implode(' ', [field(0, 59), field(0, 23), $day, field(1, 12), $weekday]);
    $from = new DateTimeImmutable('@' . 60 * mt_rand(29_000_000, 35_000_000));
    [$ours, $theirs] = [new Cron($text, '+08:00'), new \Cron\CronExpression($text)];
    same(
        [$text, $theirs->getNextRunDate($from, 0, false, '+08:00')->format('c')],
        [$text, $ours->next($from)->format('c')]
    );
    same(
        [$text, $theirs->getPreviousRunDate($from, 0, true, '+08:00')->format('c')],
        [$text, $ours->previous($from)->format('c')]
    );
}

$differences = [
    ['0 0 */2 * 1', 'UTC', '2027-01-01', '01-11 00:00', '01-03 00:00'],
    ['30 1 * * *', 'America/New_York', '2027-11-07 01:30 -04:00', '11-08 01:30', '11-07 01:30'],
    ['30 2 * * *', 'America/New_York', '2027-03-14 00:00 -05:00', '03-14 03:00', '03-14 03:30'],
];
foreach ($differences as [$text, $zone, $from, $ours, $theirs]) {
    same($ours, (new Cron($text, $zone))->next(new DateTime($from))->format('m-d H:i'));
    same($theirs, (new \Cron\CronExpression($text))->getNextRunDate(new DateTime($from), 0, false, $zone)->format('m-d H:i'));
}

echo 'ok';
?>
--EXPECT--
ok
