--TEST--
Timers and async signal handlers wait until a heap operation ends, and run right after it
--EXTENSIONS--
pcntl
--FILE--
<?php

use mexti\Timer;

require __DIR__ . '/../support/bootstrap.php';

$heap = heap_of(...Node::all(1, 2, 3, 4, 5, 6, 7, 8));
$taken = [];
$take = function () use ($heap, &$taken) {
    $taken[] = $heap->extract()->key;
};
$once = fn ($action) => Node::$hook = fn () => [Node::$hook = null, $action()];
pcntl_async_signals(true);
pcntl_signal(SIGUSR1, $take);
Timer::run();

$once(fn () => [Timer::after(1, $take), pause(0.1)]);
$heap->insert(new Node(9));
same([1], $taken);

$once(fn () => posix_kill(getmypid(), SIGUSR1));
$heap->insert(new Node(9));
same([1, 2], $taken);

// So does one that lands in a fiber that compare() has started, or in an operation on another heap.
$inner = fn () => [$once(fn () => posix_kill(getmypid(), SIGUSR1)), heap_of(...Node::all(1, 2))];
$once(fn () => (new Fiber($inner))->start());
$heap->insert(new Node(9));
same([1, 2, 3], $taken);

$once(fn () => [posix_kill(getmypid(), SIGUSR1), throw new LogicException()]);
throws(LogicException::class, '', fn () => $heap->insert(new Node(9)));
same([1, 2, 3, 4], $taken);

pcntl_signal(SIGUSR2, fn () => throw new RangeException());
$once(fn () => [posix_kill(getmypid(), SIGUSR2), throw new LogicException('first')]);
same('first', throws(RangeException::class, '', fn () => $heap->insert(new Node(9)))->getPrevious()->getMessage());

pcntl_async_signals(false);
$once(fn () => [Timer::after(1, $take), pause(0.1), pcntl_signal_dispatch()]);
$heap->insert(new Node(9));
same([1, 2, 3, 4, 5], $taken);

echo 'ok';
?>
--EXPECT--
ok
