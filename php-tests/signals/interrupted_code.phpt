--TEST--
A callback under run() can't suspend the fiber that it interrupted
--EXTENSIONS--
pcntl
--FILE--
<?php

use mexti\Timer;

require __DIR__ . '/../support/bootstrap.php';

pcntl_async_signals(true);
Timer::onError(function ($e) use (&$errors) {
    $errors[] = get_class($e);
});
Timer::run();
(new Fiber(function () {
    $id = Timer::after(1, fn () => Fiber::suspend());
    eventually(fn () => !Timer::exists($id));
}))->start();
same([FiberError::class], $errors);

echo 'ok';
?>
--EXPECT--
ok
