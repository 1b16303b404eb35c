--TEST--
A reused child ends in good order after a minute without work, and the next run gets another
--FILE--
<?php

use mexti\Scheduler;

require __DIR__ . '/reuse.php';

$scheduler = new Scheduler($store = 'sqlite:' . scratch('tasks.db'));
$worker = worker($store, <<<'PHP'
    Job::onFork(fn () => register_shutdown_function(fn () => note('shutdown', getmypid(), clock())));
    $scheduler->task('a', fn (Run $run) => note($run->id, getmypid(), clock()), reuse: 1000)
    PHP);

$scheduler->at('a', 1, 0);
eventually(fn () => count(notes()) === 2, 90);
[[, $child, $ranAt], [$what, $leaver, $leftAt]] = notes();
same(['shutdown', $child], [$what, $leaver]);
between(60, 90, $leftAt - $ranAt);
eventually(fn () => children_of($worker->pid) === []);

$scheduler->at('a', 2, 0);
eventually(fn () => total($scheduler, 'a') === 2);
same([2, false], [notes()[2][0], notes()[2][1] === $child]);
same([], $scheduler->history('a'));

echo 'ok';
?>
--EXPECT--
ok
