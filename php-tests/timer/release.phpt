--TEST--
A timer's callback and arguments are released as soon as it is cleared or spent
--FILE--
<?php

use mexti\Timer;

require __DIR__ . '/../support/bootstrap.php';

Timer::freeze();
$log = [];
$witness = function ($name) use (&$log) {
    return new OnDestruct(function () use ($name, &$log) {
        $log[] = $name . Timer::stats()['num'];
    });
};
$bound = $witness('callback');
$id = Timer::tick(5, fn () => $bound, $witness('argument'));
unset($bound);
Timer::after(1, 'is_object', $witness('spent'));
Timer::after(9, 'is_object', new OnDestruct(fn () => Timer::after(1, 'time')));
Timer::advance(0.001);
Timer::clear($id);
same(['spent2', 'callback1', 'argument1'], $log);
Timer::clearAll();
same(1, Timer::advance(1));

echo 'ok';
?>
--EXPECT--
ok
