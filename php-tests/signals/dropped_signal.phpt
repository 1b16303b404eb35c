--TEST--
Timers go on when pcntl drops their signal, because a handler threw or its queue was full
--EXTENSIONS--
pcntl
--FILE--
<?php

use mexti\Timer;

require __DIR__ . '/../support/bootstrap.php';

Timer::run();
pcntl_signal(SIGUSR1, fn () => throw new LogicException('handler'));
$id = Timer::after(20, 'time');
posix_kill(getmypid(), SIGUSR1);
pause(0.1);
throws(LogicException::class, 'handler', pcntl_signal_dispatch(...));
// From here on only a new signal can fire it.
pcntl_async_signals(true);
eventually(fn () => !Timer::exists($id));
pcntl_async_signals(false);

pcntl_signal(SIGUSR1, fn () => null);
array_map(fn () => posix_kill(getmypid(), SIGUSR1), range(1, 200));
$id = Timer::after(1, 'time');
pause(0.05);
pcntl_signal_dispatch();
same(false, Timer::exists($id));

echo 'ok';
?>
--EXPECT--
ok
