--TEST--
A run that has called complete() ends its entry by that commit, and by nothing else
--FILE--
<?php

use mexti\Scheduler;

require __DIR__ . '/../support/sql.php';

on_each_database(function (Database $database, Scheduler $own) {
    $database->column('CREATE TABLE effects (task VARCHAR(20), id VARCHAR(20), attempt INT)');
    $modes = ['forked' => 'concurrency: 4', 'reused' => 'reuse: 100', 'direct' => 'fork: false'];
    $tasks = implode(array_map(fn ($name, $mode) => "->task('$name', \$handler, [0, 0], $mode)", array_keys($modes), $modes));
    $worker = worker($database->url, with_pdo($database) . <<<'PHP'
        $handler = function (Run $run) use ($scheduler, $connect) {
            $through = $scheduler->through($db = $connect());
            $isFirst = $run->attempt === 1 && $run->due->getTimestamp() === 0;
            $isFirst && $run->id === 'set before' && $scheduler->at($run->task, $run->id, 1);
            $run->id === 'cancelled' && $scheduler->cancel($run->task, $run->id);
            $db->beginTransaction();
            $db->prepare('INSERT INTO effects VALUES (?, ?, ?)')->execute([$run->task, $run->id, $run->attempt]);
            $holds = $through->complete($run);
            note($run->task, $run->id, $holds);
            $holds && same(false, $through->complete($run));
            $isFirst && $run->id === 'set after' && $through->at($run->task, $run->id, 1);
            $holds && !($isFirst && $run->id === 'rolled back') ? $db->commit() : $db->rollBack();
            $run->id === 'throws' && throw new RuntimeException('too late');
            $run->id === 'dies' && posix_kill(getmypid(), SIGKILL);
        };
        PHP . "\$scheduler->onFinish(fn () => null)$tasks");

    foreach (array_keys($modes) as $task) {
        // For each entry: what complete() gave, and the attempts whose effects were committed.
        $expected = [
            'plain' => [[true], [1]],
            'rolled back' => [[true, true], [2]],
            'set before' => [[false, true], [1]],
            'set after' => [[true, true], [1, 1]],
            'cancelled' => [[false], []],
            'throws' => [[true], [1]],
        ] + ($task === 'direct' ? [] : ['dies' => [[true], [1]]]);
        $own->atMany($task, array_map(fn () => 0, $expected));
        $runs = count(array_merge(...array_column($expected, 0)));
        eventually(fn () => array_sum($own->status()[$task]['totals']) >= $runs && counts($own, $task) === [0, 0, 0]);
        foreach ($expected as $id => $outcome) {
            $answers = array_column(array_filter(notes(), fn ($note) => [$note[0], $note[1]] === [$task, $id]), 2);
            $effects = $database->column("SELECT attempt FROM effects WHERE task = '$task' AND id = '$id'");
            same([$task, $id, $outcome], [$task, $id, [$answers, $effects]]);
        }
        same([$task, $runs - 1, 1], [$task, total($own, $task), total($own, $task, 'Failed')]);
        $failed = array_filter($own->history($task, 100), fn ($run) => $run['status'] === 'Failed');
        same(['rolled back'], array_column($failed, 'id'));
        like('*complete()*', current($failed)['reason']);
    }
    $worker->kill();
});
echo "ok\n";
?>
--EXPECT--
ok
