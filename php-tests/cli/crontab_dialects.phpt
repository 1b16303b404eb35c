--TEST--
check reads the schedules and zones of cronie and supercronic, and says what it can't
--FILE--
<?php

require __DIR__ . '/command.php';

$times = function ($crontab) {
    $report = mexti('check', put('app.cron', $crontab));
    like('*0 errors*', $report);
    preg_match_all('/^  (\w{3} [\d-]+ [\d:]+ \S+)$/m', $report, $times);
    return $times[1];
};

same($times('0 0 1 * * true'), $times('-0 0 1 * * true'));
same(task_names('@daily true'), task_names('-@daily true'));

// Seven fields, where 1 is Monday, and a step restricts a day field.
same(array_map(fn ($time) => "$time UTC", ['Mon 2091-01-01 04:00:30', 'Mon 2091-01-08 04:00:30', 'Mon 2091-01-15 04:00:30']), $times('30 0 4 ? * 1 2091 true'));
$days = fn ($fields) => implode(' ', array_map(fn ($time) => substr($time, 12, 2), $times("0 0 0 $fields 2091 true")));
$cases = ['* * 0-7' => '01 02 03', '* * 5-7' => '05 06 07', '* * 1/2' => '01 03 05', '* * */3' => '03 06 07', '* * 5L' => '26 23 30', '* * 5#2' => '12 09 09', '*/10 * 3' => '01 03 10', 'L * *' => '31 28 31', '6W * *' => '05 06 06'];
same($cases, array_combine(array_keys($cases), array_map($days, array_keys($cases))));

$zones = [
    'UTC0' => 'UTC', 'JST-9' => '+09:00', '<+0530>-5:30' => '+05:30', 'est5' => '-05:00', ':Asia/Tokyo' => 'Asia/Tokyo',
    'CET-1CEST,M3.5.0,M10.5.0/3' => 'Europe/Berlin', 'AEST-10AEDT,M10.1.0,M4.1.0/3' => 'Australia/Sydney',
    'NST3:30NDT' => 'America/St_Johns',
];
$found = $times(implode(array_map(fn ($zone) => "CRON_TZ=$zone\n0 0 0 1 1 * 2091 true\n", array_keys($zones))));
same(array_values($zones), array_map(fn ($time) => substr($time, 24), $found));
putenv('TZ=UTC0');
like('* 00:00:00 UTC', $times('@daily true')[0]);

chdir(scratch(''));
put('artisan', '');
$cases = [
    '0 0 12 * * mon true' => 'warning: the command starts with "mon": six fields are ambiguous*',
    '0 12 * * * 2091 true' => 'warning: * six fields are ambiguous*',
    '0 30 2 * * * true' => 'error: six fields are ambiguous*',
    '0 0 0 1 1 * 2020 true' => 'warning: the schedule never occurs again*',
    '61 * * * * * * true' => 'error: the schedule has an invalid second field "61"*',
    '30~5 * * * * true' => 'error: the schedule has an invalid minute field "30~5": a range with ~ *',
    '0 0 */2 * 1 true' => 'warning: this runs on days that match both day fields*',
    '0 0 * * 1/2 true' => 'warning: this step goes on to day 7*',
    '@daily -q true' => 'warning: the command starts with "-q", but the only option *',
    '@daily -n' => 'error: the command is missing',
    '@daily echo a\\\\b' => 'warning: the shell gets one backslash*',
    '@daily curl http://localhost/a%20b' => 'warning: the command ends at its first %*',
    '@daily php artisan inspire' => 'warning: "artisan" is in this directory, but the command starts in *',
    'USER=shop' => 'warning: USER is only a variable*',
    'MLS_LEVEL=SystemHigh' => 'warning: MLS_LEVEL is not supported*',
    'XDG_SESSION_CLASS=background' => 'warning: XDG_SESSION_CLASS is not supported*',
    'RANDOM_DELAY=soon' => 'warning: RANDOM_DELAY is ignored*',
    'CRON_TZ=UTC-3' => 'error: "UTC-3" is east of Greenwich to PHP and west to the system*',
    'CRON_TZ=ABC-1ABD,M2.1.0,M3.1.0' => 'error: the time zone * is not supported: no place has its rules*',
    'SHELL=/' . str_repeat('a', 4096) => 'error: SHELL has more than 4096 bytes',
    '# mexti: jitter=-1' => 'error: the option jitter must be a time*',
    '@daily true' => null,
    'LATE=1' => 'warning: no command follows this setting*',
];
$notes = notes(implode("\n", array_keys($cases)));
array_map(fn ($pattern, $line) => like($pattern ?? '', $notes[$line] ?? ''), $cases, range(1, count($cases)));

echo 'ok';
?>
--EXPECT--
ok
