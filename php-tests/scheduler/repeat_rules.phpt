--TEST--
A repeating entry is retried, changed, moved and ended, on each store
--FILE--
<?php

use mexti\CatchUp;
use mexti\EntryState;
use mexti\Run;

require __DIR__ . '/../support/scheduler.php';

on_each_client(function ($scheduler) {
    [$from, $day] = [time(), new DateInterval('PT24H')];
    $scheduler->repeat('bill', 'all', $day, $from, 'declined', CatchUp::All);
    $scheduler->repeat('bill', 'latest', $day, $from, 'declined');
    $scheduler->task('bill', function (Run $run) {
        note($run->id, $run->due->getTimestamp(), $run->attempt);
        $run->payload === 'declined' && throw new Exception('Declined');
    }, retryDelays: [0], fork: false)->onFinish(fn () => null)->start();
    work_until(fn () => total($scheduler, 'bill', 'Failed') === 4);
    $facts = fn ($id) => [($it = $scheduler->entry('bill', $id))->state, $it->due->getTimestamp() - $from, $it->failures, $it->every];
    same([[EntryState::Failed, 0, 2, 'PT24H'], [EntryState::Waiting, 86400, 0, 'PT24H']], [$facts('all'), $facts('latest')]);

    $scheduler->repeat('bill', 'all', $day, null, 'new card', CatchUp::All);
    same([[EntryState::Failed, 0, 2, 'PT24H'], 'new card'], [$facts('all'), $scheduler->entry('bill', 'all')->payload]);
    same(true, $scheduler->retry('bill', 'all'));
    work_until(fn () => total($scheduler, 'bill') === 1);
    same([['all', $from, 1], [EntryState::Waiting, 86400, 0, 'PT24H']], [notes()[4], $facts('all')]);

    same(true, $scheduler->move('bill', 'all', $from + 1));
    work_until(fn () => total($scheduler, 'bill') === 2);
    same([['all', $from + 1, 1], $from + 2 * 86400], [notes()[5], $scheduler->dueAt('bill', 'all')->getTimestamp()]);

    $scheduler->repeat('bill', 'all', new DateInterval('PT1H'), $from - 1800);
    same([EntryState::Waiting, 1800, 0, 'PT1H'], $facts('all'));
    $scheduler->at('bill', 'all', 5);
    work_until(fn () => total($scheduler, 'bill') === 3);
    same([null, true, [0, 0, 0]], [$scheduler->entry('bill', 'all'), $scheduler->cancel('bill', 'latest'), counts($scheduler, 'bill')]);

    foreach (range(1, 3) as $id) {
        $scheduler->repeat('tick', $id, new DateInterval('PT1S'), $start ??= time() + 1, catchUp: CatchUp::All);
    }
    $scheduler->task('tick', fn (Run $run) => note('tick', $run->id, $run->due->getTimestamp() - $start), concurrency: 2);
    $ticks = fn ($id) => array_column(array_filter(notes(), fn ($note) => [$note[0], $note[1]] === ['tick', $id]), 2);
    work_until(fn () => min(array_map(fn ($id) => count($ticks($id)), [1, 2, 3])) >= 2);
    finish($scheduler);
    array_map(fn ($id) => same([0, 1], array_slice($ticks($id), 0, 2)), [1, 2, 3]);
});

echo 'ok';
?>
--EXPECT--
ok
