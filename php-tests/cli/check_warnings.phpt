--TEST--
check warns of what is legal but seldom meant, and of nothing else
--FILE--
<?php

require __DIR__ . '/command.php';

$cases = [
    '*/90 * * * * true' => '*/90 in the minute field is no interval: * each hour, and matches only once in it',
    '0 */18 * * * true' => '*/18 in the hour field is no interval: * at most twice in it',
    '* */2 * * * true' => 'this runs in every minute of its hours*',
    '0 0 13 * fri true' => 'both day fields are set*',
    '0 0 31 2 * true' => 'the schedule never occurs*',
    '@daily tar cf $(date +%F).tar .' => 'the command ends at its first %*',
    '@daily date -u +%F' => 'the command ends at its first %*',
    '@daily echo "50% done"' => 'the command ends at its first %*',
    '0 * * * * * true' => 'the command starts with "*": six fields are ambiguous*',
    '@daily root true' => 'the command starts with "root"; if that is a user, add --system',
    'TZ=Europe/Berlin' => 'TZ is only passed on to the commands*',
    'PATH=$PATH:/opt/bin' => '*$ stands for no variable here',
    'mailto=ops' => 'mailto is only a variable; the setting is MAILTO',
];
$notes = notes(implode("\n", array_keys($cases)));
array_map(fn ($pattern, $line) => like("warning: $pattern", $notes[$line]), $cases, range(1, 13));
like("*\n9 tasks, 13 warnings, 0 errors\n[0]", mexti('check', scratch('app.cron')));

same([], notes(<<<'END'
    MAILTO=""
    */5 9-17 * * 1-5 date +\%F
    */60 */12 */2 * * mail -s "It's late" joe
    * 9-17 1 * * cat%one%two
    END));

same([1 => 'warning: the file has no commands'], notes(''));

$hasSendmail = is_executable('/usr/sbin/sendmail') || is_executable('/usr/lib/sendmail');
putenv('PATH=' . scratch('') . ':/usr/bin:/bin');
same($hasSendmail ? [] : [1 => 'warning: MAILTO is set, but there is no sendmail, so output goes only to the log'], notes("MAILTO=ops\n@daily true"));
chmod(put('sendmail', ''), 0755);
same([], notes("MAILTO=ops\n@daily true"));

echo 'ok';
?>
--EXPECT--
ok
