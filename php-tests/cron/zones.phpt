--TEST--
The zone is PHP's default, a name or an offset, with PHP's own zone data
--FILE--
<?php

use mexti\{Cron, Timer};

require __DIR__ . '/../support/bootstrap.php';

$from = new DateTime('2026-12-01 00:00 UTC');
$noon = fn (...$zone) => (new Cron('0 12 * * *', ...$zone))->next($from)->format('c e');
date_default_timezone_set('Asia/Kolkata');
same('2026-12-01T12:00:00+05:30 Asia/Kolkata', $noon());
like('2026-12-01T12:00:00+01:00 *erlin', $noon(" europe/berlin\n"));
same('2026-12-01T12:00:00-03:30 -03:30', $noon('-03:30'));

$july = fn ($text, ...$zone) => (new Cron($text, ...$zone))->next(new DateTime('2027-07-01 UTC'))->format('H:i P');
same(['09:00 +02:00', '09:00 +03:00'], [$july('0 9 * * *', 'cet'), $july('0 9 * * *', 'EET')]);
same(['09:00 +01:00', '09:00 -08:00'], [$july('0 9 * * *', new DateTimeZone('CET')), $july('0 9 * * *', 'PST')]);
same(['09:00 +02:00', '00:00 +09:00'], [$july('TZ=CET 0 9 * * *'), $july(' cron_tz = "Asia/Tokyo"  @daily', 'asia/tokyo')]);
throws(ValueError::class, '*begins with the time zone Asia/Tokyo, but another*', fn () => $july('TZ=Asia/Tokyo @daily', 'UTC'));
same('Asia/Kolkata', date_default_timezone_get());

class Lying extends DateTimeZone
{
    public function getOffset(DateTimeInterface $datetime): int
    {
        return 0;
    }
}

same('2026-12-01T12:00:00+09:00 Asia/Tokyo', $noon(new Lying('Asia/Tokyo')));
foreach (array_slice(DateTimeZone::listIdentifiers(), 0, many(1000)) as $zone) {
    like('*T12:00:00*', $noon($zone));
}

Timer::freeze(new DateTime('2031-07-04 10:00 UTC'));
$cron = new Cron(" 0  0 * * *\n", 'UTC');
same(['2031-07-05', '2031-07-04'], [$cron->next()->format('Y-m-d'), (clone $cron)->previous()->format('Y-m-d')]);
same([true, false], [$cron == new Cron('0 0 * * *', 'UTC'), $cron == new Cron('0 0 * * *')]);

echo 'ok';
?>
--EXPECT--
ok
