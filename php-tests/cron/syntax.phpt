--TEST--
Each form of field means what it should, however it is spaced or cased
--FILE--
<?php

use mexti\Cron;

require __DIR__ . '/../support/bootstrap.php';

$next = fn ($expression) => (new Cron($expression))->next(new DateTime('2027-05-01 00:00:30.5'))->format('D m-d H:i:s');
$cases = [
    '5/10 * * * *' => 'Sat 05-01 00:05:00',
    '10-40/20 3,4 * * *' => 'Sat 05-01 03:10:00',
    '0 0 ? * mon' => 'Mon 05-03 00:00:00',
    '0 0 3 * ?' => 'Mon 05-03 00:00:00',
    '0 0 15W * *' => 'Fri 05-14 00:00:00',
    '0 0 l * *' => 'Mon 05-31 00:00:00',
    '0 0 * * 5L' => 'Fri 05-28 00:00:00',
    '0 0 * Jun-AUG sat-sun' => 'Sat 06-05 00:00:00',
    '31 0 0 * * *' => 'Sat 05-01 00:00:31',
    '@Hourly' => 'Sat 05-01 01:00:00',
    '@weekly' => 'Sun 05-02 00:00:00',
    '@MONTHLY' => 'Tue 06-01 00:00:00',
    '@annually' => 'Sat 01-01 00:00:00',
    '05 09 * * *' => 'Sat 05-01 09:05:00',
];
foreach ($cases as $expression => $expected) {
    foreach ([' ', "\t", '   ', "\u{a0}", "\n"] as $space) {
        same($expected, $next($space . str_replace(' ', $space, $expression) . "\r\n"));
    }
}

echo 'ok';
?>
--EXPECT--
ok
