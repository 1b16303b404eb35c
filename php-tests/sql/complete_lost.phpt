--TEST--
An effect happens once though its worker is lost before or after the commit, and a series goes on
--FILE--
<?php

use mexti\CatchUp;
use mexti\Scheduler;

require __DIR__ . '/../support/sql.php';

on_each_database(function (Database $database, Scheduler $own) {
    $database->column('CREATE TABLE effects (task VARCHAR(20), id VARCHAR(20), due BIGINT)');
    $effects = fn ($task, $id = '') => $database->column("SELECT due FROM effects WHERE task = '$task' AND id = '$id' ORDER BY 1");
    $start = fn ($tasks) => worker($database->url, with_pdo($database) . <<<'PHP'
        $handler = function (Run $run) use ($scheduler, $connect) {
            $stopAt = fn ($step) => $run->id === $step && $run->attempt === 1 && [note($step), posix_kill(getmypid(), SIGSTOP)];
            ($db = $connect())->beginTransaction();
            $db->prepare('INSERT INTO effects VALUES (?, ?, ?)')->execute([$run->task, "$run->id", $run->due->getTimestamp()]);
            $stopAt('not completed');
            $holds = $scheduler->through($db)->complete($run);
            $stopAt('not committed');
            $holds ? $db->commit() : $db->rollBack();
            $stopAt('committed');
            is_string($run->id) || throw new RuntimeException('after the commit');
        };
        PHP . "\$scheduler->onFinish(fn () => null)$tasks", lease: 0.5);

    // Three workers are stopped for longer than their leases, and go on when a fourth has taken over.
    foreach ($steps = ['not committed', 'committed', 'not completed'] as $step) {
        $stopped[] = $start("->task('$step', \$handler, [0, 0], fork: false)");
        $own->at($step, $step, 0);
        eventually(fn () => in_array($step, notes()));
    }
    $fresh = $start(implode(array_map(fn ($step) => "->task('$step', \$handler, [0, 0], fork: false)", $steps)));
    eventually(fn () => counts($own, 'committed') === [0, 0, 0] && counts($own, 'not completed') === [0, 0, 0]);
    array_map(fn ($worker) => $worker->signal(SIGCONT), $stopped);
    eventually(fn () => counts($own, 'not committed') === [0, 0, 0]);
    foreach ([...$stopped, $fresh] as $worker) {
        $worker->signal(SIGTERM);
        like('*[0]', $worker->result());
    }
    foreach ($steps as $step) {
        same([$step, [0], 1], [$step, $effects($step, $step), total($own, $step)]);
    }

    $own->repeat('bill', 1, new DateInterval('PT1S'), $from = time() - 2, catchUp: CatchUp::All);
    $worker = $start("->task('bill', \$handler, [0])->cron('tick', '* * * * * *', \$handler, retryDelays: [0], catchUp: CatchUp::All)");
    eventually(fn () => count($effects('bill', 1)) >= 4 && count($effects('tick')) >= 2);
    $worker->signal(SIGTERM);
    like('*[0]', $worker->result());
    [$months, $ticks] = [$effects('bill', 1), $effects('tick')];
    same([range($from, end($months)), range($ticks[0], end($ticks))], [$months, $ticks]);
    same([count($months), count($ticks), 0, 0], [total($own, 'bill'), total($own, 'tick'), total($own, 'bill', 'Failed'), total($own, 'tick', 'Failed')]);
});
echo "ok\n";
?>
--EXPECT--
ok
