--TEST--
A handler in the worker may leave its transaction open, or end the script, after complete()
--FILE--
<?php

use mexti\Run;
use mexti\Scheduler;

require __DIR__ . '/../support/sql.php';

on_each_database(function (Database $database, Scheduler $scheduler) {
    $db = $database->pdo();
    $scheduler->task('open', function (Run $run) use ($scheduler, $db) {
        note($run->id);
        $run->id === 1 && $db->beginTransaction() && $scheduler->through($db)->complete($run);
    }, fork: false)->atMany('open', [1 => 1, 2, 3]);
    $scheduler->start();
    work_until(fn () => total($scheduler, 'open') === 2);
    work_for(1.5);
    $db->commit();
    work_until(fn () => total($scheduler, 'open') === 3);
    same([[1, 2, 3], [0, 0, 0], []], [notes(), counts($scheduler, 'open'), $scheduler->history()]);
    finish($scheduler);

    foreach (['exits' => 'exit', 'fatal' => 'str_repeat("x", 1 << 30)', 'killed' => 'posix_kill(getmypid(), SIGKILL)'] as $task => $death) {
        begin_on("$database->kind, $task");
        $scheduler->atMany($task, [1 => 1, 2, 3]);
        $code = with_pdo($database) . "\$scheduler->task('$task', function (Run \$run) use (\$scheduler, \$connect) {
            note(\$run->id, \$scheduler->through(\$connect())->complete(\$run));
            \$run->id === 2 && $death;
        }, [0], fork: false)->run();";
        process($database->url, $code, 0.6, ['memory_limit=64M'])->wait();
        $next = process($database->url, $code);
        eventually(fn () => total($scheduler, $task) === 3);
        $runs = notes();
        sort($runs);
        same([[[1, true], [2, true], [3, true]], [0, 0, 0], []], [$runs, counts($scheduler, $task), $scheduler->history()]);
        $next->kill();
    }
});

// A child can't reach a store in memory.
$scheduler = new Scheduler('sqlite::memory:');
$scheduler->task('a', fn (Run $run) => $scheduler->through(new PDO('sqlite::memory:'))->complete($run), [])->at('a', 1, 0);
$scheduler->onFinish(fn () => $scheduler->stop())->run();
like('*StoreException*memory of the parent process*', $scheduler->history()[0]['reason']);

echo 'ok';
?>
--EXPECT--
ok
