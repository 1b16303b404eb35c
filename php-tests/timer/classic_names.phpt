--TEST--
The classic names do what their modern twins do
--EXTENSIONS--
pcntl
--FILE--
<?php

use mexti\Timer;

require __DIR__ . '/../support/bootstrap.php';

class Globally extends Timer
{
}

$ran = 0;
$count = function () use (&$ran) {
    $ran++;
};
same(null, Globally::add(null, $count));
foreach ([Globally::task(...), Globally::signalHandler(...)] as $i => $dispatch) {
    Globally::add(0, $count);
    same([null, $i + 1], [$dispatch(), $ran]);
}

Globally::add(0, $count);
Globally::installHandler();
same(['mexti\Timer', 'signalHandler'], pcntl_signal_get_handler(SIGALRM));
usleep(50_000);
same([true, 2], [pcntl_signal_dispatch(), $ran]);
pcntl_alarm(1);
sleep(20);
pcntl_signal_dispatch();
same(3, $ran);

Globally::add(5, $count);
same([null, 0], [Globally::dellAll(), Globally::stats()['num']]);

echo 'ok';
?>
--EXPECT--
ok
