--TEST--
A reservation whose run has called complete() ends by that commit, however the script ends it
--FILE--
<?php

use mexti\Scheduler;

require __DIR__ . '/../support/sql.php';

on_each_database(function (Database $database, Scheduler $scheduler) {
    $through = $scheduler->through($db = $database->pdo());
    $reserve = function ($id) use ($scheduler, $through, $db) {
        $scheduler->clear('a');
        $scheduler->at('a', $id, 0);
        $reservation = $scheduler->reserve('a');
        $db->beginTransaction();
        same(true, $through->complete($reservation->run));
        return $reservation;
    };
    $ends = [fn ($it) => $it->complete(), fn ($it) => $it->release(0, 'Late'), fn ($it) => $it->fail('Late'), fn () => true];
    foreach ($ends as $index => $end) {
        $reservation = $reserve($index);
        $db->commit();
        same(true, $end($reservation));
        unset($reservation);
        same([[0, 0, 0], $index + 1, []], [counts($scheduler, 'a'), total($scheduler, 'a'), $scheduler->history()]);
    }

    $scheduler->at('b', 1, 0);
    [$bystander, $reservation] = [$scheduler->reserve('b'), $reserve('rolled back')];
    $db->rollBack();
    same([true, false, 1], [$bystander->complete(), $reservation->complete(), $scheduler->entry('a', 'rolled back')->failures]);
    like('*complete()*', $scheduler->history('a')[0]['reason']);

    // Ended inside the transaction, it is decided by that.
    same(true, $reserve('committed later')->complete());
    same(null, $scheduler->reserve('a', 0.2));
    $db->commit();
    eventually(fn () => same(null, $scheduler->reserve('a')) ?? total($scheduler, 'a') === 5);
    $reserve('rolled back later')->complete();
    $db->rollBack();
    same(2, $scheduler->reserve('a', 20)->run->attempt);
});

echo 'ok';
?>
--EXPECT--
ok
