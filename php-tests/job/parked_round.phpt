--TEST--
A job that ends while a callback is parked in a fiber does not keep Timer::stream() readable
--FILE--
<?php

use mexti\{Job, Timer};

require __DIR__ . '/../support/bootstrap.php';

$stream = Timer::stream();
Timer::after(0, fn () => Fiber::suspend());
$fiber = new Fiber(Timer::dispatch(...));
$fiber->start();
(new Job(fn () => usleep(100_000)))->onFinish(fn ($result) => print($result->status->name))->start();
is_readable_now($stream, 5);
same(0, Timer::dispatch());
same(false, is_readable_now($stream));
$fiber->resume();
same(true, is_readable_now($stream, 5));
Timer::loop();
?>
--EXPECT--
Completed
