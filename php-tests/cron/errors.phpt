--TEST--
A bad or impossible expression, or an unknown zone, is a ValueError that names the cause
--FILE--
<?php

use mexti\{Cron, Timer};

require __DIR__ . '/../support/bootstrap.php';

$causes = [
    '' => 'must have 5 fields, or 6 with seconds first, but has 0',
    '* * * *' => '*but has 4',
    '0 0 * * * /usr/bin/php job.php' => '*but has 7',
    '60 * * * * *' => 'has an invalid second field "60": *',
    '61 * * * *' => 'has an invalid minute field "61": *',
    '*/0 * * * *' => 'has an invalid minute field "*/0": *',
    '0 24 * * *' => 'has an invalid hour field "24": number out of bounds (it takes 0-23)',
    '0 0 0 * *' => 'has an invalid day-of-month field "0": *',
    '0 0 * smarch *' => 'has an invalid month field "smarch": unknown name or character (it takes 1-12 or jan-dec*',
    '0 0 * * 8' => 'has an invalid day-of-week field "8": *',
    '0 0 * * 1#6' => 'has an invalid day-of-week field "1#6": *',
    '0, 30 * * * *' => 'has a comma next to a space or another comma, in "0,"',
    '@fortnightly' => 'must be one of @yearly*, not "@fortnightly"',
    '@reboot' => 'has @reboot, which is an event*; call the task when the program starts',
    '@every 5m' => 'has @every*; write a step*, or use Timer::tick()',
    'H 3 * * *' => 'has "H", which leaves the time to a hash or to chance; write a number*',
    '0 h(1-5) * * *' => 'has "h(1-5)", which leaves*',
    '0~30 3 * * *' => 'has "0~30", which leaves*',
    '0 0 12 ? * 2 *' => 'has 7 fields and the day of the week "2", which is ambiguous*; write a name, such as MON',
    '0 0 12 ? * 6#3 2028' => '*"6#3", which is ambiguous*',
    '0 10 * * ? *' => 'ends in a year*; write "0 0 10 * * ? *"',
    '0 9 * * mon 2028' => 'ends in a year*; write "0 0 9 * * mon 2028"',
    '0 0 12 * * ? 28' => 'has an invalid year field "28": number out of bounds (it takes 1970-2199)',
    '0 0 12 * * ? 2030-2028' => 'has an invalid year field "2030-2028": *',
    '0 0 12 29 2 ? 2027' => 'never occurs: no date matches*',
    '0 0 L-31 * *' => 'has an invalid day-of-month field "L-31": *',
    '0 0 L-29 2 *' => 'never occurs: no date matches*',
    '0 24-2 * * *' => 'has an invalid hour field "24-2": *',
    '0 0 * * mondays' => 'has an invalid day-of-week field "mondays": *',
    'TZ=Mars/Olympus 0 9 * * *' => 'must begin with a known time zone, not "Mars/Olympus"',
    '0 0 31 4,6 *' => 'never occurs: no date matches its day-of-month*',
    str_repeat('1,', 600) . '1 * * * *' => 'must not be longer than 1024 bytes',
];
foreach ($causes as $expression => $cause) {
    throws(ValueError::class, "mexti\Cron::__construct(): Argument #1 (\$expression) $cause", fn () => new Cron($expression));
    throws(ValueError::class, "mexti\Timer::cron(): Argument #1 (\$expression) $cause", fn () => Timer::cron($expression, 'abs'));
}
foreach (['Mars/Olympus', '', "UTC\0"] as $zone) {
    throws(ValueError::class, '*#2 ($timezone) must be a known time zone, not "*"', fn () => new Cron('@daily', $zone));
}
throws(TypeError::class, '*must be of type DateTimeZone|string|null, array given', fn () => new Cron('@daily', []));
throws(ValueError::class, '*($after) must be in the years*', fn () => (new Cron('@daily'))->next(new DateTime('9999-01-01')));
Timer::freeze(new DateTime('2027-01-01'));
throws(ValueError::class, '*daylight saving*', fn () => new Cron('*/30 2 * 3 0#2', 'America/New_York'));
same(0, Timer::stats()['num']);

echo 'ok';
?>
--EXPECT--
ok
