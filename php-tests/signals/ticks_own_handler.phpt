--TEST--
Timers fire under declare(ticks=1) when the script has installed Timer::signalHandler() itself
--EXTENSIONS--
pcntl
--FILE--
<?php

declare(ticks=1);

use mexti\Timer;

require __DIR__ . '/../support/bootstrap.php';

pcntl_signal(SIGALRM, [Timer::class, 'signalHandler']);
$id = Timer::after(0, 'time');
posix_kill(getmypid(), SIGALRM);
same(false, Timer::exists($id));

echo 'ok';
?>
--EXPECT--
ok
