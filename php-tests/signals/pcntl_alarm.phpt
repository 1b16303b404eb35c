--TEST--
The script's pcntl_alarm() reaches its own handler, set before run() or after, or else kills
--EXTENSIONS--
pcntl
--FILE--
<?php

require __DIR__ . '/../support/bootstrap.php';

$body = <<<'PHP'
    $tick = Timer::tick(20, 'abs');
    pcntl_alarm(1);
    for ($began = clock(); !isset($heard); pcntl_signal_dispatch()) {
        sleep(1);
    }
    echo $heard, (int) (clock() - $began > 0.9), (int) (Timer::info($tick)['exec_count'] > 2);
    PHP;
$handler = 'pcntl_signal(SIGALRM, function ($signal) use (&$heard) { $heard = $signal; });';
$scripts = [
    ['1411[0]', Script::start("$handler Timer::run(); $body")],
    ['1411[0]', Script::start("Timer::run(); $handler $body")],
    ['1411[0]', Script::start("pcntl_async_signals(true); $handler Timer::run(); $body")],
    ['[142]', Script::start("Timer::run(); $body")],
];
foreach ($scripts as [$expected, $script]) {
    same($expected, $script->result());
}

echo 'ok';
?>
--EXPECT--
ok
