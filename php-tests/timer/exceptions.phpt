--TEST--
With no onError(), an exception leaves the driver with the queue intact
--FILE--
<?php

use mexti\Timer;

require __DIR__ . '/../support/bootstrap.php';

foreach ([Timer::loop(...), Timer::dispatch(...)] as $drive) {
    Timer::freeze();
    $repeat = Timer::tick(1, fn () => throw new LogicException('repeat'));
    $once = Timer::after(1, fn () => throw new LogicException('once'));
    $other = Timer::after(1, 'time');
    Timer::unfreeze();
    pause(0.002);
    throws(LogicException::class, 'repeat', $drive);
    same([$repeat, $once, $other], iterator_to_array(Timer::list()));
    Timer::clear($repeat);
    throws(LogicException::class, 'once', $drive);
    same([[$other], 1], [iterator_to_array(Timer::list()), Timer::dispatch()]);
}

// The handler can try a one-shot again, and gets what a destructor throws. What it throws itself passes on.
Timer::freeze();
Timer::onError(fn ($e, $id) => Timer::reset($id, 1000) ?: throw new RangeException($e->getMessage()));
$id = Timer::after(0, fn () => throw new LogicException());
same([3, true], [Timer::advance(2), Timer::clear($id)]);
Timer::after(0, 'is_object', new OnDestruct(fn () => throw new LogicException('destructor')));
throws(RangeException::class, 'destructor', Timer::dispatch(...));

// What the release of a handled exception throws passes on, and costs no other timer its run.
class Loaded extends Exception
{
    public $cargo;
}

$loaded = fn ($action) => [$e = new Loaded(), $e->cargo = new OnDestruct($action)][0];
Timer::onError(fn () => null);
Timer::at(0, fn () => throw $loaded(fn () => throw $loaded(fn () => null)));
$next = Timer::at(1, 'time');
throws(Loaded::class, '', Timer::dispatch(...));
same([true, 1], [Timer::exists($next), Timer::dispatch()]);

echo 'ok';
?>
--EXPECT--
ok
