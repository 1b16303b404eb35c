--TEST--
reserve() wakes for a new entry and for one that comes due, returns at a signal, and is inert in a child
--SKIPIF--
<?php extension_loaded('pcntl') || die('skip needs pcntl');
--FILE--
<?php

use mexti\Scheduler;

require __DIR__ . '/../support/scheduler.php';

on_each_store(function ($store) {
    $scheduler = new Scheduler($store);
    $waiter = process($store, <<<'PHP'
        pcntl_signal(SIGTERM, fn () => null);
        echo "waiting\n";
        while ($reservation = $scheduler->reserve(['a', 'b'], 300)) {
            echo $reservation->run->id, "\n";
            $reservation->complete();
        }
        PHP, 900);
    same('waiting', $waiter->line());
    foreach (['now' => 0, 'soon' => 0.3] as $id => $delay) {
        pause(0.3);
        $due = microtime(true) + $delay;
        $scheduler->at('b', $id, $due);
        same($id, $waiter->line());
        between(0, 10, microtime(true) - $due);
    }
    eventually(fn () => total($scheduler, 'b') === 2);
    pause(0.3);
    $waiter->signal(SIGTERM);
    same('[0]', $waiter->result());
    between(0.2, 10, timed(fn () => same(null, $scheduler->reserve('a', 0.2))));

    $scheduler->atMany('a', [1 => 1, 2]);
    same('[false,false,2] [true,true][0]', process($store, <<<'PHP'
        $reservation = $scheduler->reserve('a');
        $scheduler->reserve('empty', 0.01);
        if (!pcntl_fork()) {
            exit(json_encode([$reservation->isHeld(), $reservation->complete(), $scheduler->reserve('a')->run->id]));
        }
        pcntl_wait($status);
        echo ' ', json_encode([$reservation->isHeld(), $reservation->complete()]);
        PHP)->result());
    same([1, 1], [total($scheduler, 'a'), total($scheduler, 'a', 'Failed')]);
});

echo 'ok';
?>
--EXPECT--
ok
