--TEST--
SIGTERM, SIGINT and SIGQUIT let the runs of run() finish, with no pcntl, and a second signal kills them
--FILE--
<?php

use mexti\Scheduler;
use mexti\Timer;

require __DIR__ . '/../support/scheduler.php';

$withoutPcntl = ['disable_functions=pcntl_signal,pcntl_signal_dispatch,pcntl_signal_get_handler,pcntl_fork'];
on_each_store(function ($store) use ($withoutPcntl) {
    $scheduler = new Scheduler($store);
    $start = function ($task, $seconds, $options = '') use ($store, $scheduler, $withoutPcntl) {
        file_put_contents(scratch('notes'), '');
        $handler = "fn () => note(getmypid()) . pause($seconds)";
        $worker = worker($store, "\$scheduler->task('$task', $handler$options)->onFinish(fn () => null)", 30, $withoutPcntl);
        $scheduler->atMany($task, [1, 2]);
        return [$worker, eventually('notes')[0]];
    };
    foreach (['term' => [SIGTERM, ''], 'int' => [SIGINT, ', fork: false'], 'quit' => [3, '']] as $task => [$signal, $options]) {
        [$worker] = $start($task, 0.3, $options);
        $worker->signal($signal);
        same(["returned\n[0]", 1, [1, 0, 0]], [$worker->result(), total($scheduler, $task), counts($scheduler, $task)]);
    }

    [$worker, $pid] = $start('twice', 60);
    $worker->signal(SIGTERM);
    pause(0.1);
    $worker->signal(SIGINT);
    same(["returned\n[0]", false, [2, 0, 0]], [$worker->result(), is_running($pid), counts($scheduler, 'twice')]);
    like('*told to stop*', $scheduler->history('twice')[0]['reason']);

    [$worker] = $start('stuck', 60, ', fork: false');
    $worker->signal(SIGTERM);
    pause(0.2);
    $worker->signal(SIGTERM);
    same('[143]', $worker->result());

    // The signal keeps its usual effect in a run.
    [$worker, $pid] = $start('child', 60);
    posix_kill($pid, SIGTERM);
    like('*signal 15*', eventually(fn () => $scheduler->history('child'))[0]['reason']);
    $worker->kill();
});

// As timeout(1) sends it.
$echoed = process('sqlite::memory:', <<<'PHP'
    $scheduler->task('a', fn () => usleep(300_000))->at('a', 1, 0);
    Timer::after(0, fn () => posix_kill(getmypid(), SIGTERM) && posix_kill(getmypid(), SIGTERM));
    $scheduler->run();
    echo total($scheduler, 'a');
    PHP);
same('1[0]', $echoed->result());

$after = process('sqlite::memory:', 'Timer::after(0, $scheduler->stop(...)); $scheduler->run(); posix_kill(getmypid(), SIGTERM); sleep(9);');
same('[143]', $after->result());

echo 'ok';
?>
--EXPECT--
ok
