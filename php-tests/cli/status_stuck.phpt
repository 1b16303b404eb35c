--TEST--
A task whose worker is alive but starts nothing is stuck, which fails status --strict
--FILE--
<?php

require __DIR__ . '/command.php';

$file = put('app.php', sprintf(
    '<?php return (new mexti\Scheduler(%s, lease: 0.6))->task("hog", fn () => exec(%s), fork: false)->task("starved", fn () => 1);',
    ...array_map(fn ($value) => var_export($value, true), [$store = 'sqlite:' . scratch('app.db'), held()])
));
$scheduler = new mexti\Scheduler($store);
$daemon = new Daemon($file);
$scheduler->at('hog', 1, 0);
$daemon->await(task: 'hog');
$scheduler->at('starved', 1, 0);

$strict = fn (...$options) => mexti('status', $file, '--strict', ...$options);
like("*starved  stuck  *\nmexti: Work is overdue, and its worker is alive but starts nothing: starved\n[1]", eventually(fn () => str_contains($report = $strict(), 'stuck') ? $report : null));
like('*starved  stuck  *[0]', mexti('status', $file));
like('{"healthy":false,*"stuck":false*"stuck":true*[1]', $strict('--format', 'json'));
like("*\nmexti_task_stuck{task=\"hog\"} 0\nmexti_task_stuck{task=\"starved\"} 1\n*[1]", $strict('--format', 'prometheus'));
let_go();
eventually(fn () => str_ends_with($strict(), '[0]'));
$daemon->stop();

echo 'ok';
?>
--EXPECT--
ok
