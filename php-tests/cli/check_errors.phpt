--TEST--
check gives every error with its line and its cause, and run starts nothing then
--FILE--
<?php

require __DIR__ . '/command.php';

$cases = [
    '61 * * * * true' => 'the schedule has an invalid minute field "61": *',
    '* * * * true and more' => 'the schedule has an invalid day-of-week field "true": *',
    '0, 30 * * * * true' => 'the schedule has a comma next to a space*',
    '* * * * *' => 'a line needs a schedule, * and a command',
    '@daily %input' => 'the command is missing',
    '@sometimes true' => '*one of @reboot, @hourly, *, not @sometimes',
    "0\u{a0}5 * * * * true" => '*not ASCII, in "0\u{a0}5"',
    'export A=1' => 'this is not a schedule with a command, a setting (NAME=value) or a comment (#)',
    'A="open' => 'the setting "A" has no closing quote',
    'A="a" # why' => 'the setting "A" goes on after its closing quote*',
    'CRON_TZ=Mars/Olympus' => 'the time zone "Mars/Olympus" is unknown*',
    "MAILTO=a@example.com\rBcc: b@example.com" => 'MAILTO has a control character',
    '# mexti: timeout=0' => 'the option timeout must be a time above 0*, not "0"',
    '# mexti: retry=60,soon' => 'the option retry must be the delays in seconds*',
    '# mexti: catch-up=yes' => 'the option catch-up must be none, latest or all, not "yes"',
    "# mexti: name=a\e[2J" => 'the option name must be *, not "a\x1b[2J"',
    '# mexti: timout=5' => 'there is no option "timout"; there are name, timeout, retry, catch-up and jitter',
    '# mexti: name=a name=b' => 'the option name is given twice',
];
$notes = notes(implode("\n", array_keys($cases)) . "\n@daily true\n# mexti: name=b\n@hourly true\n# mexti: name=c\n");
array_map(fn ($pattern, $line) => like("error: $pattern", $notes[$line]), $cases, range(1, 18));
same([21 => 'error: the name b is that of line 19 already'], array_slice($notes, 18, 1, true));
like('error: no command follows these options*', $notes[22]);
like("*\n1 task, 0 warnings, 20 errors\n[1]", mexti('check', scratch('app.cron')));
like('error: there is no user "nobody-at-all"; *', notes('@daily nobody-at-all true', '--system')[1]);

$file = put('app.cron', "@reboot touch \$SCRATCH/ran\n61 * * * * true\n");
like("mexti: app.cron has 1 error\napp.cron:2: error: *[1]", mexti('run', $file));
same(false, file_exists(scratch('ran')));

echo 'ok';
?>
--EXPECT--
ok
