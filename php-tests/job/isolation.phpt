--TEST--
The child runs its own clean-up and none of the parent's
--FILE--
<?php

require __DIR__ . '/../support/bootstrap.php';

same('task, its shutdown, its destructor, [its buffer]|Completed 1|buffered, timer, shutdown, destructor[0]', Script::run(<<<'PHP'
    abandons_memory();
    register_shutdown_function(fn () => print('shutdown, '));
    $kept = new OnDestruct(fn () => print('destructor'));
    $replaced = new OnDestruct(fn () => getmypid() === $GLOBALS['parent'] || print('WRONG'));
    $garbage = new stdClass();
    $garbage->cycle = [$garbage, clone $replaced];
    [$garbage, $parent, $variable] = [null, getmypid(), 1];
    Timer::after(0, fn () => print('timer, '));
    ob_start();
    echo 'buffered, ';
    $result = (new Job(function () use (&$replaced, &$variable) {
        [$replaced, $variable] = [null, 2];
        gc_collect_cycles();
        Timer::after(1, fn () => print('task, '));
        Timer::loop();
        register_shutdown_function(fn () => print('its shutdown, '));
        $GLOBALS['own'] = new OnDestruct(function () {
            echo 'its destructor, ';
            ob_start(fn ($text) => "[$text]");
            echo 'its buffer';
        });
    }))->run();
    fwrite(STDOUT, "|{$result->status->name} $variable|");
    Timer::loop();
    PHP));

echo 'ok';
?>
--EXPECT--
ok
