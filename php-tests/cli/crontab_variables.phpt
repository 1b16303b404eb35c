--TEST--
Each line has the variables above it, and 24,000 of them take little memory however many lines there are
--FILE--
<?php

require __DIR__ . '/command.php';

$variables = implode(array_map(fn ($number) => "V$number=\n", range(1, 24000)));
$lines = implode(array_map(fn ($number) => "V1=$number\n@yearly :\n", range(1, 1997)));
$file = put('app.cron', "V0=a\n" . named_lines(['first' => 'echo $V0 ${V1-unset}']) . $variables . $lines
    . named_lines(['last' => 'echo $V0 $V1 ${V24000-unset}']) . "V0=b\n" . '* * * * * * * printf "%s %s" $V0 a\\\\b');
$daemon = new Daemon($file);
preg_match('/VmHWM:\s*(\d+)/', file_get_contents('/proc/' . $daemon->worker() . '/status'), $peak);
between(1, 300_000, (int) $peak[1]);
same("a unset\n", $daemon->run('first')['output']);
same("a 1997\n", $daemon->run('last')['output']);
// With seven fields, as in supercronic, the shell gets the command as it is.
$daemon->await(output: 'b a\b');
$daemon->stop();

echo 'ok';
?>
--EXPECT--
ok
