--TEST--
A deadline gets two signals, so one that comes just before sleep() is not a second late
--EXTENSIONS--
pcntl
--FILE--
<?php

use mexti\Timer;

require __DIR__ . '/../support/bootstrap.php';

$id = Timer::after(100, 'time');
Timer::run();
pcntl_sigprocmask(SIG_BLOCK, [SIGALRM]);
for ($signals = 0; pcntl_sigtimedwait([SIGALRM], $info, $signals < 2 ? 20 : 0, 300_000_000) === SIGALRM; $signals++) {
    same(SI_TIMER, $info['code']);
    // Changing the timers brings no more.
    $signals && Timer::clear(Timer::at(0, 'time'));
}
same(2, $signals);
pcntl_sigprocmask(SIG_UNBLOCK, [SIGALRM]);
pcntl_signal_dispatch();
same(false, Timer::exists($id));

echo 'ok';
?>
--EXPECT--
ok
