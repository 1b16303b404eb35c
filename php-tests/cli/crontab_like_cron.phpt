--TEST--
A line's shell gets the command, input and variables that Debian's cron 3.0pl1-162 gives it
--FILE--
<?php

require __DIR__ . '/command.php';

chmod($shell = put('shell', "#!/bin/sh\nprintf '%s|' \"\$@\"; cat"), 0755);
$commands = [
    'a\%b \\\\ c \\\\\% d \n \$x' => '-c|a%b \ c \% d \n \$x|',
    'cat%one%two\%three\\\\%four\x%' => "-c|cat|one\ntwo%three\\%four\\x\n",
    'cat%' => '-c|cat|',
    'cat%%' => "-c|cat|\n",
    'x\\\\%in' => "-c|x\\|in\n",
    'cat%end\\' => "-c|cat|end\\\n",
    'end\\' => '-c|end\|',
    'blanks  ' => '-c|blanks  |',
    '"50%" # x' => "-c|\"50|\" # x\n",
    "caf\xe9" => "-c|caf\u{fffd}|",
];
$settings = <<<'END'
    V_A = spaced  value
    V_B='  q # x'
    V_C="it's"
    V_D=a"b"c
    V_E=$HOME/x ~
    V_F=""
    V_G=a=b # c
    "V_H" = quoted name
    V_I=back\slash %
    END;
$show = 'env | grep ^V_ | sort; echo $SHELL $LOGNAME $HOME $PWD $INHERITED $MEXTI_TASK $MEXTI_WORKER';
$crontab = "$settings\nLOGNAME=other\n" . named_lines(['first' => $show]) . "V_A='kept '\nHOME=/tmp\n"
    . named_lines(['second' => $show]) . "SHELL=$shell\n" . named_lines(array_keys($commands));

array_map('putenv', ['SHELL=/bin/false', 'INHERITED=yes', 'HOME=' . $home = realpath(scratch(''))]);
$daemon = new Daemon(put('app.cron', $crontab));
foreach (array_values($commands) as $number => $expected) {
    same($expected, $daemon->run("$number")['output']);
}
$user = posix_getpwuid(posix_geteuid())['name'];
same(<<<END
    V_A=spaced  value
    V_B=  q # x
    V_C=it's
    V_D=a"b"c
    V_E=\$HOME/x ~
    V_F=
    V_G=a=b # c
    V_H=quoted name
    V_I=back\\slash %
    /bin/sh $user $home $home yes first

    END, $daemon->run('first')['output']);

// Here crontab(5) is followed: Debian's cron drops a blank before the closing quote.
like("V_A=kept \nV_B=*/bin/sh $user /tmp /tmp yes second\n", $daemon->run('second')['output']);
$daemon->stop();

echo 'ok';
?>
--EXPECT--
ok
