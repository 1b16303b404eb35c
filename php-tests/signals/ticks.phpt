--TEST--
Timers also fire under declare(ticks=1)
--EXTENSIONS--
pcntl
--FILE--
<?php

declare(ticks=1);

use mexti\Timer;

require __DIR__ . '/../support/bootstrap.php';

$id = Timer::after(10, 'time');
Timer::run();
for ($end = clock() + 20; Timer::exists($id) && clock() < $end;) {
    usleep(1000);
}
same(false, Timer::exists($id));

echo 'ok';
?>
--EXPECT--
ok
