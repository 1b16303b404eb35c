--TEST--
run() calls its work under the lock, and releases it however the work ends
--FILE--
<?php

use mexti\Lock;

require __DIR__ . '/../support/bootstrap.php';

[$lock, $other] = [Lock::file(scratch('lock')), Lock::file(scratch('lock'))];
same([true, false], [$lock->run(fn () => same([true, false], [$lock->isHeld(), $other->acquire()])), $lock->isHeld()]);
throws(DomainException::class, 'work', fn () => $lock->run(fn () => throw new DomainException('work')));
(new Fiber(fn () => $lock->run(Fiber::suspend(...))))->start();
same(true, $other->acquire());
between(0.2, 30, timed(fn () => same(false, $lock->run(fn () => fail('it ran'), wait: 0.2))));

// An inner run() must not free the lock under the outer one.
same(true, $other->run(fn () => null));
same([true, null], [$other->isHeld(), $other->release()]);

throws(TypeError::class, '*($work) must be a valid callback*', fn () => $lock->run('no such'));
throws(ValueError::class, '*($wait) must be between*', fn () => $lock->run('time', -1));
$path = scratch('lock');
same('free[3]', Script::run("register_shutdown_function(fn () => print(Lock::file('$path')->holder() ?? 'free')); Lock::file('$path')->run(fn () => exit(3));"));

echo 'ok';
?>
--EXPECT--
ok
