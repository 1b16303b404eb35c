--TEST--
A year field may be far off, and has a last occurrence
--FILE--
<?php

use mexti\{Cron, Timer};

require __DIR__ . '/../support/bootstrap.php';

Timer::freeze(new DateTime('2027-06-01'));
$next = fn ($years) => (new Cron("0 0 12 1 1 ? $years"))->next()->format('Y');
same(['2199', '2029', '2030', '2028', '2031'], array_map($next, ['2199', '2020,2029', '2026/4', '2026-2030', '*/61']));

$past = new Cron('0 0 12 L-1 2 ? 1972');
same('1972-02-28', $past->previous()->format('Y-m-d'));
throws(ValueError::class, '*with an occurrence left in that direction', $past->next(...));
throws(ValueError::class, '*never occurs again*', fn () => Timer::cron('0 0 12 1 1 ? 2027', 'abs'));

Timer::cron('0 0 12 1 1,7 ? 2027-2028', fn () => null);
$skipped = Timer::cron('0 0 12 1 1 ? 2028', fn () => null);
same([true, false], [Timer::reset($skipped, new DateTime('2028-02-01')), Timer::exists($skipped)]);
same([3, 0], [Timer::advance(5 * 365 * 86400), Timer::stats()['num']]);

echo 'ok';
?>
--EXPECT--
ok
