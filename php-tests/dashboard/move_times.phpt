--TEST--
A time to move to is read in the zone of the page, and one that is unclear is refused
--FILE--
<?php

require __DIR__ . '/dashboard.php';

$scheduler = frozen();
date_default_timezone_set('Europe/Berlin');
$scheduler->at('mail', 1, 1_900_000_000);
$move = fn ($time) => reader($scheduler)->open('/entry?task=mail&id=1')->click('Move', fields: ['time' => $time]);

$move('2027-03-28T02:30')->sees('The clocks of Europe/Berlin skip 2027-03-28 02:30');
$move('2027-10-31T02:30')->sees('The clocks of Europe/Berlin show 2027-10-31 02:30 twice');
foreach (['', 'tomorrow', '2027-02-30 10:00', '9999-01-01 00:00', '1900-01-01 00:00'] as $time) {
    same(400, $move($time)->sees('The time must be like 2030-01-31 09:00*Nothing was changed.')->status);
}
same(1_900_000_000, $scheduler->dueAt('mail', 1)->getTimestamp());

foreach (['2027-03-28T03:00' => '01:00:00', '2027-03-28t01:59:59' => '00:59:59', '2027-10-31 3:00' => '02:00:00'] as $time => $utc) {
    $move($time);
    same($utc, gmdate('H:i:s', $scheduler->dueAt('mail', 1)->getTimestamp()));
}

echo 'ok';
?>
--EXPECT--
ok
