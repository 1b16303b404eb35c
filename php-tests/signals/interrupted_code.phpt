--TEST--
A callback under run() can't suspend or change what it interrupted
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
$heap = heap_of(new Node(1));
Node::$hook = function () use ($heap) {
    Timer::after(1, fn () => Fiber::suspend());
    $last = Timer::after(2, $heap->clear(...));
    eventually(fn () => !Timer::exists($last));
};
(new Fiber(fn () => $heap->insert(new Node(2))))->start();
Node::$hook = null;
same([[FiberError::class, Error::class], [1, 2]], [$errors, drain($heap)]);

echo 'ok';
?>
--EXPECT--
ok
