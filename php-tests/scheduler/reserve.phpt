--TEST--
reserve() takes from the first task that has a due entry, and a reservation ends once
--FILE--
<?php

use mexti\EntryState;
use mexti\Scheduler;
use mexti\Timer;

require __DIR__ . '/../support/scheduler.php';

on_each_store(function ($store) {
    $scheduler = new Scheduler($store);
    same(null, $scheduler->reserve(['high', 'low']));
    $scheduler->atMany('low', [1 => [5, 'one'], 2 => 6, 3 => 7]);
    $scheduler->at('high', 'later', 2e9);
    $first = $scheduler->reserve(['high', 'low']);
    $run = $first->run;
    same(['low', 1, 'one', 5, 1], [$run->task, $run->id, $run->payload, $run->due->getTimestamp(), $run->attempt]);
    same([[getmypid()], 1, 0], [array_column($scheduler->running(), 'pid'), $scheduler->status()['low']['workers'], $scheduler->kill('low')]);
    $scheduler->at('high', 'now', 9);
    $second = $scheduler->reserve(['high', 'low']);
    same(['now', true, true], [$second->run->id, $second->isHeld(), $second->complete()]);
    same([false, false, false, false], [$second->isHeld(), $second->complete(), $second->release(), $second->fail('no')]);
    same([1, []], [total($scheduler, 'high'), $scheduler->history()]);

    // A release is a failure only with a reason.
    $again = function ($reservation, ...$arguments) use ($scheduler) {
        $scheduler->pause('low');
        same([true, null], [$reservation->release(...$arguments), $scheduler->reserve('low')]);
        $scheduler->resume('low');
        return $scheduler->entry('low', $reservation->run->id);
    };
    $entry = $again($first, 500);
    same([1, 'one', 5, 0], [$entry->failures, $entry->payload, $entry->due->getTimestamp(), total($scheduler, 'low', 'Failed')]);
    between(time() + 470, time() + 501, $entry->nextAttempt->getTimestamp());
    $scheduler->cancel('low', 3);
    $entry = $again($scheduler->reserve('low'), 0, 'Busy', ['new']);
    same([2, ['new'], 'Busy', 1], [$entry->id, $entry->payload, $entry->lastError, total($scheduler, 'low', 'Failed')]);

    $reservation = $scheduler->reserve('low');
    same([2, ['new'], true], [$reservation->run->attempt, $reservation->run->payload, $reservation->fail('Broken')]);
    same([EntryState::Failed, 'Broken'], [$scheduler->entry('low', 2)->state, $scheduler->entry('low', 2)->lastError]);
    $scheduler->at('low', 4, 0);
    same([true, null], [$scheduler->reserve('low')->fail('Elsewhere', keep: false), $scheduler->entry('low', 4)]);
    same('Elsewhere', $scheduler->history('low')[0]['reason']);

    // An entry that was set meanwhile stands.
    foreach ([fn ($it) => $it->complete(), fn ($it) => $it->release(0, null, 'old'), fn ($it) => $it->fail('x', false)] as $end) {
        $scheduler->at('low', 5, 0);
        $reservation = $scheduler->reserve('low');
        $scheduler->at('low', 5, 2e9, 'newer');
        same([true, 'newer', 0], [$end($reservation), $scheduler->entry('low', 5)->payload, $scheduler->entry('low', 5)->failures]);
    }

    $scheduler->forget('low');
    $scheduler->at('low', 6, 0);
    same(true, $scheduler->reserve('low')->complete('cut' . ($output = str_repeat('x', 64 << 10))));
    same(['Completed' => $output], array_column($scheduler->history('low'), 'output', 'status'));

    (new Scheduler($store))->cron('daily', '@daily', 'time')->trigger('daily');
    throws(ValueError::class, '*#1 ($tasks) must not be a cron task, as "daily" is', fn () => $scheduler->reserve(['low', 'daily']));
    unset($first, $second, $reservation, $again, $scheduler);
    same(0, (new Scheduler($store))->status()['low']['workers']);
});

$scheduler = frozen();
throws(ValueError::class, '*($tasks) must not be empty', fn () => $scheduler->reserve([]));
throws(TypeError::class, '*($tasks) must hold only strings, int given', fn () => $scheduler->reserve(['a', 1]));
throws(ValueError::class, '*($wait) must be between*', fn () => $scheduler->reserve('a', -1));
$scheduler->repeat('a', 1, new DateInterval('PT1H'), Timer::now());
$reservation = $scheduler->reserve('a');
throws(TypeError::class, '*($payload) must hold only*', fn () => $reservation->release(0, null, new stdClass()));
throws(Error::class, '*uncloneable*', fn () => clone $reservation);
same([true, null], [$reservation->complete(), $scheduler->reserve('a', 3600)]);
same('13:00', $scheduler->dueAt('a', 1)->format('H:i'));
finish($scheduler);

echo 'ok';
?>
--EXPECT--
ok
