--TEST--
With --system each line runs as its user, with that user's groups and home
--SKIPIF--
<?php posix_geteuid() === 0 || exit('skip not run, since it needs root');
--FILE--
<?php

require __DIR__ . '/command.php';

$show = 'id; echo $LOGNAME $USER $HOME $(pwd) >/dev/stderr';
$file = put('app.cron', "LOGNAME=x\n" . named_lines(['daemon' => "daemon $show", 'nobody' => "nobody\t$show"]));
$daemon = new Daemon($file, ['--system'], ['setpriv', '--groups', '4,6']);
$home = posix_getpwnam('daemon')['dir'];
same(shell_exec('id daemon') . "daemon daemon $home $home\n", $daemon->run('daemon')['output']);
same(shell_exec('id nobody') . "nobody nobody /nonexistent /\n", $daemon->run('nobody')['output']);
$daemon->stop();

// PHP and the checkout may lie in a folder that only root can read.
$mayRead = ['--inh-caps', '+dac_read_search', '--ambient-caps', '+dac_read_search'];
$command = ['setpriv', '--reuid', 'nobody', '--regid', '65534', '--clear-groups', ...$mayRead, ...MEXTI, 'run', '--system', $file];
like("*has 1 error\n*:3: error: only root can run a line as daemon\n[1]", (new Script($command))->result());

echo 'ok';
?>
--EXPECT--
ok
