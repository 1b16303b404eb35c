--TEST--
SIGALRM ends a task, whatever its parent has set behind Timer::run()
--EXTENSIONS--
pcntl
--FILE--
<?php

use mexti\{Job, Timer};

require __DIR__ . '/../support/bootstrap.php';

Timer::run();
foreach ([SIG_DFL, fn () => null] as $handler) {
    pcntl_signal(SIGALRM, $handler);
    $result = (new Job(fn () => posix_kill(getmypid(), SIGALRM)))->run();
    same('The task was ended by signal 14 (SIGALRM)', $result->reason);
}

echo 'ok';
?>
--EXPECT--
ok
