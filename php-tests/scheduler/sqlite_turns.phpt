--TEST--
A lease is renewed while its own handler and other processes write without a break
--FILE--
<?php

use mexti\Scheduler;

require __DIR__ . '/../support/scheduler.php';

$scheduler = new Scheduler($store = 'sqlite:' . scratch('tasks.db'));
$scheduler->at('a', 1, 1);
$write = '$scheduler->atMany("busy", array_fill_keys(range(1, 500), microtime(true) + 1e6))';
$writers = [process($store, "while (true) $write;"), process($store, "while (true) $write;")];
$worker = process($store, <<<PHP
    \$scheduler->task('a', function () use (\$scheduler) {
        note('began');
        while (true) $write;
    }, fork: false)->run();
    PHP, 2);
eventually(fn () => notes() === ['began']);
for ($end = clock() + 4; clock() < $end; pause(0.05)) {
    same([0, 1, 0], counts($scheduler, 'a'));
}

echo 'ok';
?>
--EXPECT--
ok
