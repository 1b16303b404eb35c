--TEST--
A batch lost with its worker costs no attempts, and its entries are then claimed singly
--FILE--
<?php

use mexti\Run;
use mexti\Scheduler;

require __DIR__ . '/../support/scheduler.php';

on_each_store(function ($store) {
    $deaths = ['killed' => 'posix_kill(getmypid(), SIGKILL)', 'exits' => 'exit', 'fatal' => 'str_repeat("x", 1 << 30)'];
    foreach ($deaths as $task => $death) {
        file_put_contents(scratch('notes'), '');
        $scheduler = new Scheduler($store);
        $scheduler->atMany($task, [1 => 1, 2, 3]);
        $code = "\$scheduler->task('$task', fn (Run \$run) => note(\$run->id, \$run->attempt) . (\$run->id === 1 && $death), [], fork: false)->run();";
        process($store, $code, 0.3, ['memory_limit=64M'])->wait();
        same([], $scheduler->history($task));
        process($store, $code, 0.3, ['memory_limit=64M'])->wait();
        $last = process($store, $code, 0.3);
        eventually(fn () => total($scheduler, $task) === 2 && counts($scheduler, $task) === [0, 0, 1]);
        $runs = notes();
        sort($runs);
        same([[1, 1], [1, 1], [2, 1], [3, 1]], $runs);
        same([[1, 'The worker was lost']], array_map(fn ($run) => [$run['id'], $run['reason']], $scheduler->history($task)));
        $last->kill();
    }
});

echo 'ok';
?>
--EXPECT--
ok
