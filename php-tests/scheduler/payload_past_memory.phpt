--TEST--
An entry that runs its worker out of memory uses up its attempts, and stops no later worker
--FILE--
<?php

use mexti\Scheduler;

require __DIR__ . '/../support/scheduler.php';

on_each_store(function ($store) {
    // It is under 1 MiB in the store, and some 50 MiB as PHP's arrays.
    ($scheduler = new Scheduler($store))->at('big', 1, 1, array_fill(0, 140_000, ['a' => 1]));
    $scheduler->at('big', 2, 2);
    $code = "\$scheduler->task('big', fn () => null, [])->run();";
    same(255, process($store, $code, 0.3, ['memory_limit=32M'])->wait());
    $next = process($store, $code, 0.3, ['memory_limit=32M']);
    eventually(fn () => total($scheduler, 'big') === 1 && counts($scheduler, 'big') === [0, 0, 1]);
    same([true, 0], [$next->signal(SIGTERM), $next->wait()]);
});

echo 'ok';
?>
--EXPECT--
ok
