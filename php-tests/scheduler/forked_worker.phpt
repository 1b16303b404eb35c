--TEST--
A child that the script or a handler forks leaves the worker and its leases to the parent
--SKIPIF--
<?php extension_loaded('pcntl') || die('skip needs pcntl');
--FILE--
<?php

use mexti\Scheduler;

require __DIR__ . '/../support/scheduler.php';

on_each_store(function ($store) {
    $worker = process($store, <<<'PHP'
        $scheduler->task('forks', function (Run $run) {
            note($run->id);
            pcntl_fork() ? pcntl_wait($status) : $run->id === 1 && exit;
        }, [], fork: false);
        $scheduler->task('long', fn () => usleep(600_000), []);
        $scheduler->atMany('forks', [1 => 1, 2, 3]);
        $scheduler->at('long', 1, 0);
        Timer::after(200, fn () => pcntl_fork() || exit);
        $scheduler->run();
        PHP);
    $scheduler = new Scheduler($store);
    eventually(fn () => total($scheduler, 'forks') === 3 && total($scheduler, 'long') === 1);
    same([[1, 2, 3], 1], [notes(), $scheduler->status()['forks']['workers']]);
    $worker->signal(SIGTERM);
    same('[0]', $worker->result());
});

echo 'ok';
?>
--EXPECT--
ok
