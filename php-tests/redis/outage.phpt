--TEST--
A short outage costs nothing; in a long one a job is ended before its lease can pass on
--FILE--
<?php

use mexti\Lock;

require __DIR__ . '/../support/bootstrap.php';
require __DIR__ . '/../support/RedisServer.php';

$redis = new RedisServer();
$start = function ($ttl, $task) use ($redis) {
    $script = Script::start(<<<PHP
        \$result = (new Job(function () { $task }, Lock::redis('$redis->url', 'a', $ttl)))->run();
        echo \$result->status->name, \$result->reason;
        PHP);
    return [$script, $script->line()];
};

[$script] = $start(4.5, 'echo "in\n"; pause(5);');
$redis->process->signal(SIGSTOP);
pause(2);
$redis->process->signal(SIGCONT);
same('Completed[0]', $script->result());

// The task writes the time for as long as it lives.
$beat = scratch('beat');
[$script, $spawned] = $start(3, <<<PHP
    echo exec('sleep 600 >/dev/null 2>&1 & echo \$!'), "\\n";
    while (true) { file_put_contents('$beat', microtime(true) . "\\n", FILE_APPEND); usleep(10_000); }
    PHP);
$redis->process->signal(SIGSTOP);
$stopped = microtime(true);
like("FailedThe lease on the lock \"a\" in Redis at * could not be renewed, so the task was killed[0]", $script->result());
between($stopped, $stopped + 3, (float) array_slice(file($beat), -1)[0]);
same(false, is_running($spawned));
$redis->process->signal(SIGCONT);

// A lease that Redis no longer has ends the job at the next renewal.
same([true, null], [($lock = Lock::redis($redis->url, 'a'))->acquire(20), $lock->release()]);
[$script] = $start(3, 'echo "in\n"; sleep(600);');
$redis->cli('FLUSHALL');
like('FailedThe lease*', $script->result());

echo 'ok';
?>
--EXPECT--
ok
