--TEST--
A worker moves on to a file that has taken the place of its store
--FILE--
<?php

use mexti\Scheduler;

require __DIR__ . '/../support/scheduler.php';

$store = 'sqlite:' . scratch('tasks.db');
$worker = worker($store, '$scheduler->task("a", fn () => note(1))', 1);
pause(0.1);
$worker->signal(SIGSTOP);
array_map('unlink', glob(scratch('tasks.db*')));
($scheduler = new Scheduler($store))->at('a', 1, 0);
$worker->signal(SIGCONT);
eventually(fn () => total($scheduler, 'a') === 1);

echo 'ok';
?>
--EXPECT--
ok
