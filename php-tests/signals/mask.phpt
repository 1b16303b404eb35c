--TEST--
Callbacks, and what they spawn, run with the script's own signal mask
--EXTENSIONS--
pcntl
--FILE--
<?php

use mexti\Timer;

require __DIR__ . '/../support/bootstrap.php';
require __DIR__ . '/../support/drivers.php';

pcntl_sigprocmask(SIG_SETMASK, [SIGUSR2]);
foreach (driver_names() as $driver) {
    Timer::after(1, function () use (&$mask, &$spawned) {
        pcntl_sigprocmask(SIG_BLOCK, [SIGUSR2], $mask);
        $spawned = (new Script(['grep', 'SigBlk', '/proc/self/status']))->result();
    });
    driver($driver)();
    same([[SIGUSR2], "SigBlk:\t0000000000000800\n[0]"], [$mask, $spawned]);
}

echo 'ok';
?>
--EXPECT--
ok
