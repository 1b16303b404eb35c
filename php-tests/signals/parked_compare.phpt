--TEST--
A compare() that is parked in a fiber holds no timer up
--EXTENSIONS--
pcntl
--FILE--
<?php

use mexti\Timer;

require __DIR__ . '/../support/bootstrap.php';

pcntl_async_signals(true);
Timer::run();
$heap = heap_of(new Node(1));
Node::$hook = function () use (&$id) {
    $id = Timer::after(1, 'time');
    pause(0.1);
    Fiber::suspend(Timer::exists($id));
};
$fiber = new Fiber(fn () => $heap->insert(new Node(2)));
same([true, false], [$fiber->start(), Timer::exists($id)]);

$later = Timer::after(1, 'time');
eventually(fn () => !Timer::exists($later));
$fiber->resume();
same(2, count($heap));

echo 'ok';
?>
--EXPECT--
ok
