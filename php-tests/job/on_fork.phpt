--TEST--
Hooks run in each child, in order, before a PHP task and not before a command
--FILE--
<?php

use mexti\{Command, Job};

require __DIR__ . '/../support/bootstrap.php';

$output = fn ($task) => (new Job($task, capture: true))->run()->output;
Job::onFork(fn () => print('first, '));
Job::onFork(fn () => print('second, '));
same(array_fill(0, 2, 'first, second, task'), [$output(fn () => print('task')), $output(fn () => print('task'))]);
same('command', $output(new Command('printf command')));

Job::onFork(fn () => throw new Exception('in a hook'));
$result = (new Job(fn () => print('task'), capture: true))->run();
same('first, second, ', $result->output);
like('Uncaught Exception: in a hook in *', $result->reason);

echo 'ok';
?>
--EXPECT--
ok
