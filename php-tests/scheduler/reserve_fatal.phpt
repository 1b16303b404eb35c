--TEST--
A payload that is too large for the memory limit leaves no signal blocked after reserve()
--FILE--
<?php

use mexti\Scheduler;

require __DIR__ . '/../support/scheduler.php';

(new Scheduler($store = 'sqlite:' . scratch('tasks.db')))->at('a', 1, 0, array_fill(0, 90_000, [1]));
like('*Allowed memory size*as before[255]', process($store, <<<'PHP'
    $blocked = fn () => preg_grep('/^SigBlk/', file('/proc/self/status'));
    $spare = str_repeat(' ', 1 << 20);
    register_shutdown_function(function ($before) use ($blocked, &$spare) {
        $spare = null;
        ini_set('memory_limit', '-1');
        echo $blocked() === $before ? 'as before' : 'blocked';
    }, $blocked());
    $scheduler->reserve('a', 10);
    PHP, ini: ['memory_limit=16M'])->result());

echo 'ok';
?>
--EXPECT--
ok
