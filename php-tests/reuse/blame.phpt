--TEST--
A run that does not end well ends its reused child, and is the only one with a failed attempt
--FILE--
<?php

use mexti\Run;

require __DIR__ . '/reuse.php';

$endings = [
    'throw' => ['Failed', 'Uncaught RuntimeException: on purpose in *', fn () => throw new RuntimeException('on purpose')],
    'exit' => ['Failed', 'The task exited with status 3', fn () => exit(3)],
    'exit well' => ['Completed', '', fn () => exit(0)],
    'crash' => ['Failed', 'The task was ended by signal 9 (SIGKILL)', fn () => posix_kill(getmypid(), 9)],
    'memory' => ['Failed', 'Fatal error: Allowed memory size *', function () {
        ini_set('memory_limit', '32M');
        for ($all = [];; $all[] = str_repeat('x', 1 << 20));
    }],
    'hang' => ['TimedOut', 'Timeout of 1 second exceeded*', fn () => sleep(60)],
    'keeper' => ['Failed', 'The process that kept the run was ended by signal 9*', fn () => posix_kill(posix_getppid(), 9) && sleep(60)],
];
on_each_store(function ($store) use ($endings) {
    $payloads = [];
    foreach (array_keys($endings) as $i => $name) {
        $payloads += array_fill(100 + 10 * $i, 9, null) + [109 + 10 * $i => $name];
    }
    $results = results_of($store, $payloads + [200 => null], function (Run $run) use ($endings) {
        note($run->id, getmypid());
        $run->payload && $endings[$run->payload][2]();
    }, timeout: 1);

    same(array_keys($results), array_column(notes(), 0));
    $pids = array_column(notes(), 1, 0);
    foreach ($results as $id => $result) {
        [$status, $reason] = $endings[$payloads[$id] ?? ''] ?? ['Completed', ''];
        same([$id, $status], [$id, $result->status->name]);
        like($reason, (string) $result->reason);
        same($id < 200 ? $pids[$id - $id % 10] : $pids[200], $pids[$id]);
    }
    same(count($endings) + 1, count(array_unique($pids)));
});

echo 'ok';
?>
--EXPECT--
ok
