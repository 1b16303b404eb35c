--TEST--
Names in full, ranges that wrap, days before the last, years and zones in front mean what they do elsewhere
--FILE--
<?php

use mexti\Cron;

require __DIR__ . '/../support/bootstrap.php';

// From Friday 1 January 2027.
$cases = [
    '0 9 * * Monday' => '01-04 09, 01-11 09',
    '0 9 * * tues,THURS' => '01-05 09, 01-07 09',
    '0 9 * * fridayL' => '01-29 09, 02-26 09',
    '0 9 * * Friday#2' => '01-08 09, 02-12 09',
    '0 9 1 March,april,Sept *' => '03-01 09, 04-01 09, 09-01 09',
    '0 9 * * fri-mon' => '01-01 09, 01-02 09, 01-03 09, 01-04 09, 01-08 09',
    '0 9 * * Saturday-Tuesday/2' => '01-02 09, 01-04 09, 01-09 09',
    '0 9 * * 6-0' => '01-02 09, 01-03 09, 01-09 09',
    '0 9 * * 7-4' => '01-03 09, 01-04 09, 01-05 09, 01-06 09, 01-07 09, 01-10 09',
    '0 22-2 * * *' => '01-01 01, 01-01 02, 01-01 22, 01-01 23, 01-02 00',
    '0 21-4/3 * * *' => '01-01 03, 01-01 21, 01-02 00',
    '0 9 30-1 * *' => '01-01 09, 01-30 09, 01-31 09, 02-01 09, 03-01 09',
    '0 9 1 nov-feb *' => '01-01 09, 02-01 09, 11-01 09, 12-01 09',
    '0 9 L-2 * *' => '01-29 09, 02-26 09, 03-29 09, 04-28 09',
    '0 9 l-1 2 *' => '02-27 09, 02-28 09, 02-27 09',
    '0 9 15,L-30 * *' => '01-01 09, 01-15 09, 02-15 09, 03-01 09',
    '0 9 L-30 2 mon#1' => '02-01 09, 02-07 09',
    '0 9 L-1W * *' => '01-29 09, 02-26 09, 03-30 09',
    '0 9 LW * *' => '01-29 09, 02-26 09, 03-31 09',
    '*/90 * * * *' => '01-01 01, 01-01 02',
    '0 0 12 1/1 * ? *' => '01-01 12, 01-02 12',
    '0 0 12 ? * FRI#3 *' => '01-15 12, 02-19 12',
    '0 0 12 ? * MON 2028' => '01-03 12, 01-10 12',
    'CRON_TZ=Asia/Shanghai 0 9 * * *' => '01-01 09, 01-02 09',
];
foreach ($cases as $expression => $expected) {
    [$cron, $time, $last, $found] = [new Cron($expression), new DateTime('2027-01-01 UTC'), null, []];
    foreach (explode(', ', $expected) as $_) {
        $found[] = ($time = $cron->next($time))->format('m-d H');
        $last && same([$expression, $last->format('c')], [$expression, $cron->previous($time->modify('-1 second'))->format('c')]);
        $last = $time;
    }
    same([$expression, $expected], [$expression, implode(', ', $found)]);
}

echo 'ok';
?>
--EXPECT--
ok
