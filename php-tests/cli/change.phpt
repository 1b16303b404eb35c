--TEST--
trigger, pause, resume, retry and forget change a task, and an unknown one lists those that exist
--FILE--
<?php

require __DIR__ . '/command.php';

$file = app('$s->cron("report", "' . SELDOM . '", fn () => 1)->task("order", fn () => file_exists(getenv("SCRATCH") . "/go") || intdiv(1, 0), [])');
$scheduler = new mexti\Scheduler('sqlite:' . scratch('app.db'));
$scheduler->at('order', 'a b', 0);
$scheduler->at('stray', 1, time() + 999);
foreach (['trigger', 'pause', 'resume', 'retry', 'forget', 'history', 'ps', 'kill', 'entries'] as $action) {
    same("mexti: There is no task \"oder\". There are:\n  report\n  order\n  stray\n[1]", mexti($action, $file, 'oder'));
}
same("Forgot stray.\n[0]", mexti('forget', $file, 'stray'));
same(null, $scheduler->dueAt('stray', 1));

$daemon = new Daemon($file);
like('DivisionByZeroError: *Stack trace*', $daemon->await(task: 'order', id: 'a b', event: 'failed')['trace']);
like('*  order for "a b"  failed after *Uncaught DivisionByZeroError: Division by zero in app.php:1*', mexti('history', $file));
let_go();
same("1 failed entry of order is due again.\n[0]", mexti('retry', $file, 'order'));
$daemon->await(task: 'order', event: 'completed');
same("order has no failed entries.\n[0]", mexti('retry', $file, 'order'));
like('mexti: report is a cron task*[1]', mexti('retry', $file, 'report'));
like('mexti: order is not a cron task*[1]', mexti('trigger', $file, 'order'));

same("Paused report.\n[0]", mexti('pause', $file, 'report'));
like('Triggered report. It is paused*[0]', mexti('trigger', $file, 'report'));
pause(0.2);
same([], $daemon->events(task: 'report'));
same("Resumed report.\n[0]", mexti('resume', $file, 'report'));
$daemon->await(task: 'report', event: 'completed');
$daemon->stop();

echo 'ok';
?>
--EXPECT--
ok
