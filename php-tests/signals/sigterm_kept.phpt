--TEST--
A running timer does not lose the script's SIGTERM
--EXTENSIONS--
pcntl
--FILE--
<?php

use mexti\Timer;

require __DIR__ . '/../support/bootstrap.php';

$terms = 0;
pcntl_signal(SIGTERM, function () use (&$terms) {
    $terms++;
});
Timer::run();

// Not by filling pcntl's queue while the script is busy.
$tick = Timer::tick(1, 'abs');
for ($i = 0; $i < 300; $i++) {
    Timer::clear(Timer::after(0, 'time'));
    pause(0.001);
}
posix_kill(getmypid(), SIGTERM);
pcntl_signal_dispatch();
same(1, $terms);
Timer::clear($tick);

// Nor when it comes during the last callback, after which no other signal would follow.
$id = Timer::after(1, fn () => posix_kill(getmypid(), SIGTERM));
eventually(fn () => pcntl_signal_dispatch() && !Timer::exists($id));
pcntl_signal_dispatch();
same(2, $terms);

echo 'ok';
?>
--EXPECT--
ok
