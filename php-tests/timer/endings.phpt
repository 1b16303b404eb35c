--TEST--
After exit() or a fatal error in a callback, a shutdown function can use the timers
--FILE--
<?php

require __DIR__ . '/../support/bootstrap.php';
require __DIR__ . '/../support/drivers.php';
require __DIR__ . '/../support/endings.php';

foreach (driver_names() as $driver) {
    foreach (ENDINGS as $ending => $status) {
        like("*<1 left, other, new>[$status]", Script::run(WITH_DRIVERS . <<<PHP
            abandons_memory();
            Timer::at(0, function () { $ending; });
            Timer::at(1, fn () => print('other, '));
            register_shutdown_function(function () {
                echo '<', Timer::stats()['num'], ' left, ';
                Timer::after(1, fn () => print('new>'));
                Timer::loop();
            });
            driver('$driver')();
            echo 'not reached';
            PHP));
    }
}

echo 'ok';
?>
--EXPECT--
ok
