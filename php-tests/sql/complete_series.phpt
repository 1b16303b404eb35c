--TEST--
A month is billed once, whatever is done to its series during the run
--FILE--
<?php

use mexti\CatchUp;
use mexti\Run;
use mexti\Scheduler;

require __DIR__ . '/../support/sql.php';

on_each_database(function (Database $database, Scheduler $scheduler) {
    [$month, $year, $from] = [new DateInterval('P1M'), new DateInterval('P1Y'), time() - 5];

    // The customer changes plan just before the handler completes, which then rolls back and ends well.
    $scheduler->repeat('changed', 1, $month, $from, catchUp: CatchUp::All);
    $scheduler->task('changed', function (Run $run) use ($scheduler, $database, $year) {
        notes() || $scheduler->repeat('changed', 1, $year, catchUp: CatchUp::All);
        note($run->due->getTimestamp(), $run->attempt, $scheduler->through($database->pdo())->complete($run));
    }, fork: false)->start();
    work_until(fn () => $scheduler->dueAt('changed', 1)->getTimestamp() > $from + 300 * 86400);
    finish($scheduler);
    same([[$from, 1, false], [$from, 1, true]], notes());

    // The handler completes, sets its own entry and commits, and its worker dies before it has settled.
    $edits = [
        'moved' => "move('moved', 1, $from + 1000)",
        'made to repeat' => "repeat('made to repeat', 1, new DateInterval('P1M'), $from + 1, catchUp: CatchUp::All)",
    ];
    $scheduler->repeat('moved', 1, $month, $from, catchUp: CatchUp::All);
    $scheduler->at('made to repeat', 1, $from);
    foreach ($edits as $task => $edit) {
        process($database->url, with_pdo($database) . "\$scheduler->task('$task', function (Run \$run) use (\$scheduler, \$connect) {
            (\$db = \$connect())->beginTransaction();
            \$scheduler->through(\$db)->complete(\$run) && \$scheduler->through(\$db)->$edit;
            \$db->commit();
            posix_kill(getmypid(), SIGKILL);
        }, fork: false)->run();", lease: 0.6)->wait();
    }

    eventually(fn () => same(null, $scheduler->reserve('moved')) ?? due($scheduler, 1, 'moved') === $from + 1000);
    $scheduler->retry('moved', 1);
    $scheduler->reserve('moved', 20)->complete();
    same([2, true], [total($scheduler, 'moved'), due($scheduler, 1, 'moved') > $from + 50 * 86400]);
    same($from + 1, $scheduler->reserve('made to repeat', 20)?->run->due->getTimestamp());
    same(1, total($scheduler, 'made to repeat'));
});

echo 'ok';
?>
--EXPECT--
ok
