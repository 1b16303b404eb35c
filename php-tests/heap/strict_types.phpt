--TEST--
Under strict_types nothing is coerced but an int to a float
--FILE--
<?php

declare(strict_types=1);

use mexti\{Cron, KeyNode, MinHeap, Timer};

require __DIR__ . '/../support/bootstrap.php';

throws(TypeError::class, '*($index) must be of type int, string given', fn () => (new MinHeap())->at('0'));
throws(TypeError::class, '*($key) must be of type int|float, string given', fn () => new KeyNode('5'));
throws(TypeError::class, '*($ms) must be of type int, float given', fn () => Timer::after(1.0, 'time'));
throws(TypeError::class, '*($interval) must be of type int|float|null, string given', fn () => Timer::add('1', 'time'));
throws(TypeError::class, '*($persist) must be of type bool, int given', fn () => Timer::add(1, 'time', [], 1));
throws(TypeError::class, '*($expression) must be of type string, int given', fn () => new Cron(5));
Timer::freeze();
same(0, Timer::advance(1));

echo 'ok';
?>
--EXPECT--
ok
