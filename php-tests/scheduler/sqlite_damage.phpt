--TEST--
Rows with values of the wrong type harm only their own task
--FILE--
<?php

use mexti\Scheduler;

require __DIR__ . '/../support/scheduler.php';

$scheduler = new Scheduler('sqlite:' . ($path = scratch('tasks.db')));
$damage = [
    'due' => "UPDATE entries SET due = 'x', failures = 1.5",
    'id' => 'UPDATE entries SET id = CAST(id AS TEXT), payload = 7',
    'details' => "UPDATE entries SET details = x'c1ff'",
    'time' => "UPDATE entries SET time = 'x'",
    'totals' => "UPDATE tasks SET completed = 'x', last_success = x'00', paced_until = 'x', missed = 0.5",
    'lease' => "INSERT INTO leases SELECT NULL, task, 1, 'x', 'x', 'x', 'x', x'ff', 'x', 'x', 'x', 5 FROM tasks",
    'worker' => "INSERT INTO workers SELECT task, 1, 'x', 'x' FROM tasks",
    'history' => "INSERT INTO history SELECT NULL, task, 'x', 5 FROM tasks",
];
foreach ([...$damage, 'sound' => null] as $task => $sql) {
    $scheduler->at($task, 1, 1, 'payload');
    $scheduler->task($task, fn ($run) => note($run->task), fork: false);
    $number = "(SELECT task FROM tasks WHERE name = CAST('$task' AS BLOB))";
    $sql && same('[0]', (new Script(['sqlite3', $path, "$sql WHERE task = $number"]))->result());
}
$scheduler->onFinish(fn () => null)->start();
$expected = ['details' => [0, 0, 1], 'due' => [0, 0, 1], 'id' => [0, 0, 1], 'time' => [1, 0, 0]];
$expected += array_fill_keys(['history', 'lease', 'sound', 'totals', 'worker'], [0, 0, 0]);
work_until(fn () => $expected == array_map(fn ($task) => [$task['waiting'], $task['running'], $task['failed']], $scheduler->status()));
finish($scheduler);
$ran = notes();
sort($ran);
same(['history', 'lease', 'sound', 'totals', 'worker'], $ran);
same([1, true], [iterator_count($scheduler->entries('time')), $scheduler->cancel('time', 1)]);

echo 'ok';
?>
--EXPECT--
ok
