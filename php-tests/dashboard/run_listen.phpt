--TEST--
Under run, the server is a process of its own, which follows reloads and ends with the command
--FILE--
<?php

use mexti\Scheduler;

require __DIR__ . '/dashboard.php';

$store = 'sqlite:' . scratch('app.db');
$daemon = new Server(['run', app_file($store, '$s->task("first", fn () => null)')]);
$page = $daemon->reader()->sees('first Idle');
$serverOf = function ($daemon) {
    $children = explode(' ', trim(file_get_contents("/proc/{$daemon->process->pid}/task/{$daemon->process->pid}/children")));
    $threads = fn ($pid) => array_map(fn ($file) => @file_get_contents($file), glob("/proc/$pid/task/*/comm"));
    $servers = array_filter($children, fn ($pid) => in_array("mexti-http\n", $threads($pid)));
    return count($servers) === 1 ? (int) reset($servers) : null;
};

// A worker writes its counts while it lasts, and a server that is stuck delays no run.
posix_kill($first = $serverOf($daemon), SIGSTOP);
($scheduler = new Scheduler($store))->at('first', 1, 0);
eventually(fn () => total($scheduler, 'first'));
posix_kill($first, SIGCONT);
eventually(fn () => str_contains($page->reload()->text('charts'), 'Runs 1 ') || usleep(200_000));

// No request is lost over a reload.
app_file($store, '$s->cron("second", "@yearly", fn () => null)');
$daemon->process->signal(1);
eventually(fn () => same(200, $page->reload()->status) || !is_running($first));
$page->reload()->sees('second Waiting');

posix_kill($second = eventually(fn () => $serverOf($daemon)), SIGKILL);
eventually(fn () => str_contains($daemon->log(), "The dashboard's server has died"));
$page->reload()->sees('second Waiting');
$third = $serverOf($daemon);
same([0, false], [$daemon->stop(), is_running($third)]);

$daemon = new Server(['run', scratch('app.php'), '--read-only']);
$daemon->reader()->sees('Read-only');
$orphan = $serverOf($daemon);
$daemon->process->kill();
eventually(fn () => !is_running($orphan));

echo 'ok';
?>
--EXPECT--
ok
