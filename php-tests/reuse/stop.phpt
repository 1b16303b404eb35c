--TEST--
A reused child ends after its present run when its worker stops, and at once when its worker dies
--FILE--
<?php

use mexti\Scheduler;

require __DIR__ . '/reuse.php';

$code = <<<'PHP'
    Job::onFork(fn () => register_shutdown_function(fn () => note('shutdown')));
    $scheduler->task('a', function (Run $run) {
        note($run->id, getmypid());
        $run->payload && eventually(fn () => file_exists($run->payload));
    }, reuse: 1000)->task('idle', fn () => note('idle', getmypid()), reuse: 2)->onFinish(fn () => null)
    PHP;
on_each_store(function ($store) use ($code) {
    [$scheduler, $go] = [new Scheduler($store), scratch(md5($store))];
    $start = function ($payloads) use ($scheduler, $store, $code) {
        $worker = worker($store, $code, 2);
        $scheduler->at('idle', 1, 0);
        eventually(fn () => counts($scheduler, 'idle') === [0, 0, 0]);
        $scheduler->pause('a');
        line_up($scheduler, $payloads);
        $scheduler->resume('a');
        eventually(fn () => in_array(40, array_column(notes(), 0)));
        return [$worker, array_column(notes(), 1, 0)];
    };
    [$worker, $pids] = $start(array_replace(array_fill(0, 60, null), [40 => $go]));
    $worker->signal(SIGTERM);
    eventually(fn () => !is_running($pids['idle']));
    touch($go);
    same("returned\n[0]", $worker->result());
    same([[19, 0, 0], 41, 2], [counts($scheduler, 'a'), total($scheduler, 'a'), count(array_keys(notes(), 'shutdown'))]);

    file_put_contents(scratch('notes'), '');
    [$worker, $pids] = $start([40 => "$go.never"]);
    $worker->kill();
    eventually(fn () => !is_running($pids['idle']) && !is_running($pids[40]));
    same([], array_keys(notes(), 'shutdown'));
});

echo 'ok';
?>
--EXPECT--
ok
