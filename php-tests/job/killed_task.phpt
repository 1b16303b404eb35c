--TEST--
What a killed task has started is gone before its lock is free, while the parent is busy
--FILE--
<?php

use mexti\{Job, Lock, Timer};

require __DIR__ . '/../support/bootstrap.php';
require __DIR__ . '/../support/RedisServer.php';

$redis = new RedisServer();
[$lock, $inner, $pids] = [Lock::file(scratch('lock')), Lock::redis($redis->url, 'inner', 600), scratch('pids')];
$hang = fn () => exec("setsid sh -c 'echo \$\$ >> $pids; exec sleep 600' >/dev/null & echo \$\$ >> $pids; exec sleep 600");
$tasks = [$hang, fn () => (new Job($hang, $inner))->run()];
foreach ($tasks as $task) {
    file_put_contents($pids, '');
    (new Job($task, $lock))->onFinish(function ($result) use (&$reason) {
        $reason = $result->reason;
    })->start();
    eventually(fn () => count(file($pids)) === 2);
    posix_kill($lock->holder()['pid'], SIGKILL);
    // No driver runs meanwhile. The nested job's lease is given back too.
    same(true, $lock->acquire(60));
    same([[false, false], null], [array_map('is_running', file($pids, FILE_IGNORE_NEW_LINES)), $inner->holder()]);
    $lock->release();
    Timer::loop();
    same('The task was ended by signal 9 (SIGKILL)', $reason);
}

echo 'ok';
?>
--EXPECT--
ok
