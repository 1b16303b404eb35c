--TEST--
A PHP handler for SIGTERM can end loop() cleanly, async or not
--EXTENSIONS--
pcntl
--FILE--
<?php

require __DIR__ . '/../support/bootstrap.php';

foreach (['true', 'false'] as $async) {
    foreach (['Timer::after(3_600_000, "time");', '$id = Timer::after(0, fn () => Timer::reset($GLOBALS["id"]));'] as $load) {
        $script = Script::start(<<<PHP
            pcntl_async_signals($async);
            pcntl_signal(SIGTERM, fn () => Timer::stop());
            Timer::after(0, fn () => print("ready\\n"));
            $load
            Timer::loop();
            echo Timer::stats()['num'], ' left, ', pcntl_signal_get_handler(SIGALRM);
            PHP);
        same('ready', $script->line());
        $script->signal(SIGTERM);
        same('1 left, 0[0]', $script->result());
    }
}

echo 'ok';
?>
--EXPECT--
ok
