--TEST--
A reservation outlasts its lease while it lives, and is due again once it is dropped or lost
--FILE--
<?php

use mexti\Scheduler;

require __DIR__ . '/../support/scheduler.php';

on_each_store(function ($store) {
    $scheduler = new Scheduler($store, lease: 0.9);
    $scheduler->at('a', 1, 0);
    $reservation = $scheduler->reserve('a');
    same([null, true], [(new Scheduler($store))->reserve('a', 1.5), $reservation->isHeld()]);
    unset($reservation);
    like('The reservation was dropped*', $scheduler->history()[0]['reason']);

    $hold = '$it = $scheduler->reserve("a"); echo $it->run->attempt, "\n"; fgets(STDIN);';
    $exits = process($store, "$hold exit(3);");
    same('2', $exits->line());
    $exits->tell();
    same(['[3]', [1, 0, 0]], [$exits->result(), counts($scheduler, 'a')]);

    $stopped = process($store, "$hold echo json_encode([\$it->isHeld(), \$it->complete(), \$it->release()]);", 0.9);
    same('3', $stopped->line());
    $stopped->signal(SIGSTOP);
    $reservation = $scheduler->reserve('a', 20);
    same([4, 'The worker was lost'], [$reservation->run->attempt, $scheduler->history()[0]['reason']]);
    $stopped->signal(SIGCONT);
    $stopped->tell();
    same(['[false,false,false][0]', true, [0, 0, 0]], [$stopped->result(), $reservation->complete(), counts($scheduler, 'a')]);
});

echo 'ok';
?>
--EXPECT--
ok
