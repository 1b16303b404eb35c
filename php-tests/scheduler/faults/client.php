<?php

/** Sets, moves and cancels entries of its own while there are faults: client.php SEED */

use mexti\CatchUp;
use mexti\Scheduler;
use mexti\StoreException;

require __DIR__ . '/shared.php';

/** Gives its result, and how often it threw. Each call here is safe to repeat. */
function persist($call)
{
    for ($errors = 0; true; $errors++, usleep(50_000)) {
        try {
            return ['result' => $call() ?? true, 'errors' => $errors];
        } catch (StoreException) {
        }
    }
}

function call(Scheduler $scheduler, $task, $id, $method, $due)
{
    $arguments = ['at' => [$due / 1e6, [$id]], 'move' => [$due / 1e6], 'cancel' => []][$method];
    $outcome = persist(fn () => $scheduler->$method($task, $id, ...$arguments));
    record('call', compact('task', 'id', 'method', 'due') + $outcome);
}

mt_srand($seed = (int) $argv[1]);
[$scheduler, $from] = [new Scheduler(getenv('STORE')), time() + 1];
$tasks = ['forked', 'direct', 'direct', 'reserved', 'direct', 'reused', 'forked'];
$bursts = ['forked' => 2, 'reserved' => 2, 'few' => 4, 'paced' => 10, 'reused' => 15];
for ($count = 0; !has_reached('calm'); $count++, usleep(mt_rand(0, 50_000))) {
    // An id is in use for half a second or so, and is then left to its fate.
    $number = intdiv($count, 3) + mt_rand(0, 5);
    $method = ['at', 'at', 'at', 'move', 'move', 'cancel'][mt_rand(0, 5)];
    $due = now() + (mt_rand(0, 3) ? mt_rand(-100_000, 300_000) : 2_500_000);
    call($scheduler, $tasks[$number % count($tasks)], "$seed-$number", $method, $due);

    // Setting a series again, as it is, must neither repeat an occurrence nor skip one.
    [$id, $every] = ["series $seed", new DateInterval('PT1S')];
    $count % 10 || persist(fn () => $scheduler->repeat('series', $id, $every, $from, [$id], CatchUp::All));

    // Many at once, so that the limits count and a child gets a batch.
    foreach ($count % 100 ? [] : $bursts as $task => $size) {
        $due = now() + 300_000;
        array_map(fn ($index) => call($scheduler, $task, "$seed-$count-$index", 'at', $due), range(1, $size));
    }
}
