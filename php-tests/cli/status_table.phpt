--TEST--
status shows each task in a table that fits the terminal, and cuts no name
--FILE--
<?php

require __DIR__ . '/command.php';

$long = 'rechnungen-für-märz-und-april-und-mai';
$daemon = new Daemon($file = put('app.cron', named_lines(['备份' => 'true', 'bad' => 'false', $long => held()])));
$daemon->run('备份');
$daemon->run('bad', 'failed');
mexti('pause', $file, 'bad');
$daemon->trigger($long);
$daemon->await(task: $long);

$table = fn () => preg_replace(['/in \d+d/', '/\ds ago/'], ['in 999d', '9s ago'], mexti('status', $file));
putenv('COLUMNS=80');
same(<<<END
    TASK  STATE    NEXT     LAST           OK  FAILED  SKIPPED
    备份  waiting  in 999d  ok 9s ago       1       0        0
    bad   paused   in 999d  failed 9s ago   0       1        0
    $long
          running  in 999d  -               0       0        0

    1 worker is alive.
    [0]
    END, $table());
putenv('COLUMNS');
like("*\n$long  running  *", $table());
let_go();
$daemon->stop();
like("*  no worker  *\nNo worker is alive.\n[0]", $table());

echo 'ok';
?>
--EXPECT--
ok
