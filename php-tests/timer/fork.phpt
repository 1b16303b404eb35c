--TEST--
A forked child has the timers, fires none until it starts a driver, and leaves the parent's alone
--EXTENSIONS--
pcntl
--FILE--
<?php

require __DIR__ . '/../support/bootstrap.php';
require __DIR__ . '/../support/drivers.php';

foreach (driver_names() as $driver) {
    foreach (['forks first' => '$fork();', 'forks in a callback' => 'Timer::after(0, $fork);'] as $when) {
        same('child 2, own, copy, parent: copy, cleared[0]', Script::run(WITH_DRIVERS . <<<PHP
            Timer::stream();
            \$copy = Timer::after(50, fn () => print('copy, '));
            \$cleared = Timer::after(60, fn () => print('cleared'));
            \$fork = function () use (\$cleared) {
                if (pcntl_fork()) {
                    pcntl_wait(\$status);
                    return print('parent: ');
                }
                pause(0.1);
                pcntl_signal_dispatch();
                echo 'child ', Timer::stats()['num'], ', ';
                Timer::clear(\$cleared);
                Timer::at(0, fn () => print('own, '));
                driver('$driver')();
                exit;
            };
            $when
            driver('$driver')();
            PHP));
    }
}

// A child that returns from the callback does not go on with its parent's driver.
same('child parent[0]', Script::run(<<<'PHP'
    Timer::at(0, function () use (&$pid) {
        ($pid = pcntl_fork()) && pcntl_wait($status);
    });
    Timer::at(0, fn () => print('parent'));
    Timer::loop();
    $pid || print('child ');
    PHP));
same('parent[0]', Script::run(<<<'PHP'
    Timer::run();
    Timer::after(500, fn () => print($GLOBALS['pid'] ? 'parent' : 'child'));
    $pid = pcntl_fork();
    pause(0.6);
    pcntl_signal_dispatch();
    $pid && pcntl_wait($status);
    PHP));

echo 'ok';
?>
--EXPECT--
ok
