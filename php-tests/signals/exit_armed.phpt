--TEST--
A script that ends with a timer armed, or its signal pending, exits cleanly
--EXTENSIONS--
pcntl
--FILE--
<?php

require __DIR__ . '/../support/bootstrap.php';

foreach (['', 'pcntl_sigprocmask(SIG_BLOCK, [SIGALRM]); pause(0.02);'] as $last) {
    for ($i = 0; $i < many(20); $i++) {
        same('[0]', Script::run("Timer::add(0.0001 * ($i + 1), 'time', [], true); Timer::run(); $last"));
    }
}

echo 'ok';
?>
--EXPECT--
ok
