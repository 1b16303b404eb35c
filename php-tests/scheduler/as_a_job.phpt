--TEST--
A run is a Job with captured output, dead sockets and the hooks of onFork(); a command is told its entry
--FILE--
<?php

use mexti\Command;
use mexti\Job;
use mexti\Scheduler;

require __DIR__ . '/../support/scheduler.php';

Job::onFork(fn () => print 'hook ');
on_each_store(function ($store) {
    [$near, $far] = stream_socket_pair(STREAM_PF_UNIX, STREAM_SOCK_STREAM, 0);
    $scheduler = new Scheduler($store);
    $scheduler->task('php', fn () => @fwrite($near, 'x') . fwrite(STDERR, "error\xff"));
    $scheduler->task('shell', new Command('echo "$MEXTI_TASK|$MEXTI_ID|$MEXTI_DUE|$MEXTI_ATTEMPT|$A"; exit 4', ['A' => 'b']), [0]);
    $scheduler->onFinish(fn () => null)->start();
    $scheduler->at('php', 1, 0);
    $scheduler->at('shell', '$(id); "', 1000);
    work_until(fn () => count($scheduler->history()) === 3);
    same(["hook error\xff", false], [$scheduler->history('php')[0]['output'], is_readable_now($far)]);
    same("shell|\$(id); \"|1000|2|b\n", $scheduler->history('shell')[0]['output']);

    $scheduler->at('shell', "no\0variable", 0);
    work_until(fn () => counts($scheduler, 'shell') === [0, 0, 2]);
    like('The command could not be started*', $scheduler->history('shell')[0]['reason']);
    finish($scheduler);
});

echo 'ok';
?>
--EXPECT--
ok
