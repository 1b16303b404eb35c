--TEST--
Under run(), the end of a job cuts a sleep short
--EXTENSIONS--
pcntl
--FILE--
<?php

use mexti\{Job, Timer};

require __DIR__ . '/../support/bootstrap.php';

Timer::run();
(new Job(fn () => pause(0.3)))->onFinish(function () use (&$done) {
    $done = true;
})->start();
between(0.2, 30, timed(function () use (&$done) {
    while (!$done) {
        sleep(pcntl_signal_dispatch() && !$done ? 40 : 0);
    }
}));

echo 'ok';
?>
--EXPECT--
ok
