--TEST--
Processes that all find the tables missing make them once, and a read makes none
--FILE--
<?php

use mexti\Scheduler;

require __DIR__ . '/../support/sql.php';

foreach (Database::KINDS as $kind) {
    begin_on($kind);
    $scheduler = new Scheduler(($database = new Database($kind))->url);
    same([[], null, [], []], [$scheduler->status(), $scheduler->dueAt('end', 1), $scheduler->history(), $database->tables()]);

    $work = '$scheduler->task("end", fn (Run $run) => note($run->id), fork: false)->run();';
    $codes = [$work, $work, ...array_map(fn ($id) => "\$scheduler->at('end', $id, 0);", range(1, 4))];
    $processes = array_map(fn ($code) => process($database->url, "echo \"ready\n\"; fgets(STDIN); $code"), $codes);
    array_map(fn ($process) => $process->line(), $processes);
    array_map(fn ($process) => $process->tell(), $processes);
    eventually(fn () => total($scheduler, 'end') === 4 && $scheduler->status()['end']['workers'] === 2);
    array_map(fn ($worker) => $worker->signal(SIGTERM), array_slice($processes, 0, 2));
    array_map(fn ($process) => same('[0]', $process->result()), $processes);
    same([4, []], [count(notes()), preg_grep('/^mexti_/', $database->tables(), PREG_GREP_INVERT)]);
}
echo "ok\n";
?>
--EXPECT--
ok
