--TEST--
As process 1 it gets its signals, reaps what jobs leave, and still learns how each job ended
--SKIPIF--
<?php
exec('unshare --map-root-user --pid --fork --mount-proc true 2>&1', $output, $status);
$status === 0 || exit('skip not run, since no process namespace can be made here');
--FILE--
<?php

require __DIR__ . '/command.php';

$file = put('app.cron', named_lines(['leave' => 'for i in 1 2 3; do (' . held() . ') & done', 'fail' => 'exit 7']));
$daemon = new Daemon($file, wrapper: ['unshare', '--map-root-user', '--pid', '--kill-child', '--mount-proc']);
$children = fn ($pid) => array_filter(explode(' ', file_get_contents("/proc/$pid/task/$pid/children")));
$first = (int) $children($daemon->process->pid)[0];
like("*NSpid:\t$first\t1\n*", file_get_contents("/proc/$first/status"));

$daemon->run('leave');
between(4, 5, count($children($first)));
let_go();
same('The command exited with status 7', $daemon->run('fail', 'failed')['reason']);
eventually(fn () => count($children($first)) === 1);

posix_kill($first, 1);
$daemon->worker(2);
posix_kill($first, SIGTERM);
same(0, $daemon->process->wait());

echo 'ok';
?>
--EXPECT--
ok
