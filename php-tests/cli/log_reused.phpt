--TEST--
The log has the start, the lines and the end of each run of a reused child, in their order
--FILE--
<?php

require __DIR__ . '/command.php';

$code = '$s->task("job", fn ($run) => $run->id % 3 || print "a$run->id\nb$run->id", reuse: 25);'
    . '$s->atMany("job", array_combine(range(1, 60), range(1, 60)))';
$daemon = new Daemon(app($code), runOptions: ['--live']);
eventually(fn () => count($daemon->events(event: 'completed')) === 60);
$daemon->stop();
$expected = [];
foreach (range(1, 60) as $id) {
    array_push($expected, "$id started", ...$id % 3 ? ["$id completed"] : ["$id a$id", "$id b$id", "$id completed"]);
}
same($expected, array_map(fn ($it) => "$it[id] " . ($it['output'] ?? $it['event']), array_values($daemon->events(task: 'job'))));

echo 'ok';
?>
--EXPECT--
ok
