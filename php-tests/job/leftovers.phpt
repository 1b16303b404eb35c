--TEST--
What a run leaves behind lives on, unless the run is a command that failed
--FILE--
<?php

use mexti\{Command, Job};

require __DIR__ . '/../support/bootstrap.php';

[$pid, $go, $wrote] = [scratch('pid'), scratch('go'), scratch('wrote')];
$line = "(until test -e $go; do sleep 0.01; done; echo late; touch $wrote) & echo \$! > $pid";
$spawn = fn () => proc_close(proc_open($line, [], $pipes));
$cases = [
    [true, $spawn],
    [true, fn () => [$spawn(), throw new Exception()]],
    [true, new Command($line)],
    [false, new Command("$line; exit 1")],
];
foreach ($cases as [$lives, $task]) {
    (new Job($task, capture: true))->run();
    same($lives, is_running((int) file_get_contents($pid)));
    if ($lives) {
        // It can still write to the output that was captured.
        touch($go);
        eventually(fn () => file_exists($wrote));
        array_map('unlink', [$go, $wrote]);
    }
}

echo 'ok';
?>
--EXPECT--
ok
