--TEST--
Timers run inside Amp's event loop, also those that are set while it waits
--SKIPIF--
<?php

require __DIR__ . '/../support/packages.php';

needs_package('php-amphp-amp');
?>
--FILE--
<?php

use mexti\Timer;

require __DIR__ . '/../support/bootstrap.php';

error_reporting(E_ALL & ~E_DEPRECATED);
require '/usr/share/php/Amp/autoload.php';
require_once '/usr/share/php/Amp/Internal/functions.php';

// Amp keeps cycles of its own to the end.
abandons_memory();

$log = [];
$far = Timer::after(3_600_000, 'time');
Amp\Loop::onReadable(Timer::stream(), function () use (&$log) {
    $log[] = Timer::dispatch();
    Timer::stats()['num'] || Amp\Loop::stop();
});
Amp\Loop::delay(10, fn () => Timer::after(10, fn () => Amp\Loop::delay(10, fn () => Timer::reset($far, 10))));
Amp\Loop::run();
same([1, 1], $log);

echo 'ok';
?>
--EXPECT--
ok
