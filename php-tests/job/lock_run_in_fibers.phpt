--TEST--
Lock::run() in several fibers keeps the lock until the last of them ends
--FILE--
<?php

use mexti\Lock;

require __DIR__ . '/../support/bootstrap.php';

$lock = Lock::file(scratch('lock'));
foreach ([[0, 1], [1, 0]] as [$first, $last]) {
    $fibers = [new Fiber($lock->run(...)), new Fiber($lock->run(...))];
    array_map(fn ($fiber) => $fiber->start(fn () => Fiber::suspend()), $fibers);
    $fibers[$first]->resume();
    same(true, $lock->isHeld());
    $fibers[$last]->resume();
    same(false, $lock->isHeld());
}

echo 'ok';
?>
--EXPECT--
ok
