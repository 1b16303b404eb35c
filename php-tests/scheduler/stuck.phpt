--TEST--
A task is stuck while its worker takes none of its work, and no longer once it does
--FILE--
<?php

use mexti\Scheduler;

require __DIR__ . '/../support/scheduler.php';

on_each_store(function ($store) {
    $scheduler = new Scheduler($store);
    $worker = worker($store, '$scheduler->task("hog", fn () => fgets(STDIN), fork: false)->task("a", "is_object")', 0.6);
    $scheduler->atMany('hog', [0]);
    eventually(fn () => $scheduler->running());
    $scheduler->at('a', 1, 0);
    $stuck = fn () => array_map(fn ($task) => $task['stuck'], $scheduler->status());
    between(1.1, 20, timed(fn () => eventually(fn () => $stuck() === ['a' => true, 'hog' => false])));
    $worker->tell();
    eventually(fn () => total($scheduler, 'a') === 1);
    same(['a' => false, 'hog' => false], $stuck());
    $worker->kill();
});

// The worker hangs while it has runs in children. These end, and keep their leases.
on_each_store(function ($store) {
    $scheduler = new Scheduler($store);
    array_map($scheduler->forget(...), ['a', 'hog']);
    $worker = worker($store, <<<'PHP'
        $run = fn () => note('begun') . eventually(fn () => str_contains(file_get_contents(getenv('NOTES')), 'hangs'), 60);
        $scheduler->task('hog', fn () => note('hangs') . fgets(STDIN), fork: false)->cron('cron', '* * * * * *', $run)
            ->task('forked', $run)->task('reused', $run, reuse: 10)->task('long', fn () => note('begun') . pause(60))
        PHP, 1.5);
    array_map(fn ($task) => $scheduler->atMany($task, [0, 0]), ['forked', 'reused', 'long']);
    eventually(fn () => count(notes()) === 4);
    $scheduler->at('hog', 1, 0);
    $stuck = fn () => array_keys(array_filter($scheduler->status(), fn ($task) => $task['stuck']));
    eventually(fn () => $stuck() === ['cron', 'forked', 'reused']);
    $worker->tell();
    eventually(fn () => $stuck() === [] && total($scheduler, 'forked') === 2);
    $worker->kill();
});

echo 'ok';
?>
--EXPECT--
ok
