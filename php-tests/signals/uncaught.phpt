--TEST--
Under run() an exception ends the script, and never reaches the interrupted code
--EXTENSIONS--
pcntl
--FILE--
<?php

require __DIR__ . '/../support/bootstrap.php';

foreach (['pcntl_async_signals(true); while (true) { $a = [strlen($b = "x$i"), $i++]; }', 'sleep(20); pcntl_signal_dispatch();'] as $wait) {
    $script = fn ($first) => Script::run(<<<PHP
        abandons_memory();
        $first;
        register_shutdown_function(fn () => print(' shutdown'));
        Timer::after(200, fn () => throw new LogicException('boom'));
        Timer::run();
        try { \$i = 0; $wait } catch (Throwable) { echo 'caught'; } finally { echo 'finally'; }
        PHP);
    like("\nFatal error: Uncaught LogicException: boom in*\n shutdown[255]", $script(''));
    $handler = 'set_exception_handler(fn ($e) => print($e->getMessage()))';
    $status = Script::run("$handler; throw new Exception('boom');");
    same(str_replace('[', ' shutdown[', $status), $script($handler));
}

like('*FiberError*[255]', Script::run(<<<'PHP'
    set_exception_handler(fn () => Fiber::suspend());
    Timer::after(1, fn () => throw new LogicException());
    Timer::run();
    (new Fiber(fn () => eventually(fn () => !pcntl_signal_dispatch())))->start();
    echo 'went on';
    PHP));

echo 'ok';
?>
--EXPECT--
ok
