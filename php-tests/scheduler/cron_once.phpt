--TEST--
Each occurrence starts once across workers, and the store refuses at() for a cron task
--FILE--
<?php

use mexti\CatchUp;
use mexti\Run;
use mexti\Scheduler;

require __DIR__ . '/../support/scheduler.php';

on_each_store(function ($store) {
    $code = '$scheduler->cron("tick", "* * * * * *", fn (Run $run) => note($run->due->getTimestamp(), $run->id, time()), catchUp: CatchUp::All)';
    $began = time();
    $workers = [worker($store, $code), worker($store, $code), worker($store, $code)];
    eventually(fn () => count(notes()) >= 3);
    array_map(fn ($worker) => $worker->signal(SIGTERM) && same("returned\n[0]", $worker->result()), $workers);
    $dues = array_column(notes(), 0);
    same(range($dues[0], end($dues)), $dues);
    between($began + 1, INF, $dues[0]);
    array_map(fn ($note) => same([null, true], [$note[1], $note[2] >= $note[0]]), notes());

    $scheduler = new Scheduler($store);
    same([(float) end($dues) + 1, null], [$scheduler->status()['tick']['next'], $scheduler->dueAt('tick', 'cron')]);
    foreach (['at' => [1, 1], 'move' => [1, 1], 'cancel' => [1], 'atMany' => [[1]]] as $method => $arguments) {
        throws(ValueError::class, '*must not be a cron task, as "tick" is', fn () => $scheduler->$method('tick', ...$arguments));
    }
});

echo 'ok';
?>
--EXPECT--
ok
