--TEST--
Timers work in a destructor at the end of the script, and none outlives the request
--FILE--
<?php

require __DIR__ . '/../support/bootstrap.php';

same('destructor, released, The request has ended[0]', Script::run(<<<'PHP'
    class Late
    {
        public $context;

        public function stream_open() { return true; }

        public function stream_close()
        {
            try {
                Timer::after(0, 'time');
            } catch (Error $e) {
                fwrite(fopen('php://stdout', 'w'), $e->getMessage());
            }
        }
    }
    stream_wrapper_register('late', 'Late');
    $stream = fopen('late://', 'r');
    $object = new OnDestruct(function () {
        Timer::after(1, fn () => print('destructor, '));
        Timer::loop();
        Timer::after(0, fn () => print('fired'), new OnDestruct(fn () => print('released, ')));
    });
    PHP));

echo 'ok';
?>
--EXPECT--
ok
