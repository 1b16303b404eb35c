--TEST--
Deadline kills the descendants of a script that is in the middle of a fork
--EXTENSIONS--
pcntl
--FILE--
<?php

require __DIR__ . '/../support/bootstrap.php';

$code = <<<'PHP'
    register_shutdown_function(function () {
        while ($child = pcntl_fork()) {
            pcntl_waitpid($child, $status);
        }
        posix_kill(getmypid(), SIGKILL);
    });
    $kept = proc_open(['sleep', '30'], [1 => ['null'], 2 => ['null']], $pipes);
    echo 'pid ', proc_get_status($kept)['pid'], "\n";
    Deadline::set(0.05, 0.1);
    sleep(30);
    PHP;
for ($count = 0; $count < 12; $count++) {
    same(1, preg_match('/pid (\d+)\n.*killed after a grace/s', Script::start($code)->result(), $found));
    eventually(fn () => !is_running((int) $found[1]), 5);
}

echo 'ok';
?>
--EXPECT--
ok
