--TEST--
An idle driver makes no system calls of its own
--FILE--
<?php

require __DIR__ . '/../support/bootstrap.php';

$drivers = ['Timer::loop();', ...(extension_loaded('pcntl') ? ['Timer::run(); sleep(600);'] : [])];
foreach ($drivers as $i => $driver) {
    $code = "Timer::after(3_600_000, 'time'); Timer::at(time() + 3600, 'time'); echo getmypid(), PHP_EOL; $driver";
    $script = new Script(['strace', '-f', '-o', $trace = scratch("trace$i"), ...Script::command($code)]);
    $pid = (int) $script->line();
    $waiting = eventually(fn () => preg_match('/(ppoll|nanosleep)\([^\n]*$/D', $log = file_get_contents($trace)) ? $log : '');
    pause(1.5);
    $later = file_get_contents($trace);
    posix_kill($pid, SIGKILL);
    same($waiting, $later);
}

echo 'ok';
?>
--EXPECT--
ok
