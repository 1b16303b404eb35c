--TEST--
Entries can be read, listed in pages, retried one by one and cleared
--FILE--
<?php

use mexti\Entry;
use mexti\EntryState;
use mexti\Run;

require __DIR__ . '/../support/scheduler.php';

$ids = fn (Iterator $entries) => array_map(fn (Entry $entry) => $entry->id, iterator_to_array($entries));
$facts = fn (Entry $it) => [$it->state, $it->due->getTimestamp(), $it->failures, $it->lastError, $it->every];

on_each_client(function ($scheduler) use ($ids, $facts) {
    same([null, [], 0, false, []], [
        $scheduler->entry('none', 1), $ids($scheduler->entries('none')), $scheduler->clear('none'),
        $scheduler->retry('none', 1), $scheduler->status('none'),
    ]);

    // Most have the same time, and there are more than fit on a page.
    $time = time() + 3600;
    $scheduler->atMany('many', array_fill(1, 1300, $time) + ['last' => $time + 1, "\xff\0" => [$time - 1, ['a' => 1.5]]]);
    $entries = $scheduler->entries('many');
    $all = $ids($entries);
    same([1302, "\xff\0", 'last', $all], [count(array_unique($all)), $all[0], $all[1301], $ids($entries)]);
    $first = $scheduler->entry('many', "\xff\0");
    same(['many', ['a' => 1.5], $time - 1], [$first->task, $first->payload, $first->nextAttempt->getTimestamp()]);
    same([EntryState::Waiting, $time - 1, 0, null, null], $facts($first));
    $cursor = $scheduler->entry('many', $all[700])->cursor;
    $scheduler->cancel('many', $all[700]);
    same(array_slice($all, 701), $ids($scheduler->entries('many', after: $cursor)));
    foreach (['', '?', 'AA', 'AAAA', substr($cursor, 0, 3)] as $bad) {
        throws(ValueError::class, '*Argument #3 ($after) must be the cursor of an entry*', fn () => $scheduler->entries('many', after: $bad));
    }
    throws(ValueError::class, '*($after)*', fn () => $scheduler->entries('many', EntryState::Failed, $cursor));

    $seen = [];
    foreach ($scheduler->entries('many') as $entry) {
        $seen[] = $entry->id;
        count($seen) % 50 === 0 && $scheduler->cancel('many', $entry->id);
    }
    same(array_values(array_diff($all, [$all[700]])), $seen);

    $scheduler->atMany('hook', [1 => 10, 2 => 20]);
    $scheduler->task('hook', function (Run $run) use ($scheduler, $ids) {
        $entry = $scheduler->entry('hook', $run->id);
        note($run->id, $run->due->getTimestamp(), $run->attempt, $entry->state->name, $entry->nextAttempt, $ids($scheduler->entries('hook', EntryState::Running)), $scheduler->retry('hook', $run->id));
        throw new Exception(str_repeat('é', 900));
    }, retryDelays: [3600])->onFinish(fn () => null)->start();
    work_until(fn () => total($scheduler, 'hook', 'Failed') === 2);
    $error = 'Uncaught Exception: ' . str_repeat('é', 502);
    same([EntryState::Waiting, 10, 1, $error, null], $facts($scheduler->entry('hook', 1)));
    foreach ([2, 1] as $index => $id) {
        same(true, $scheduler->retry('hook', $id));
        work_until(fn () => total($scheduler, 'hook', 'Failed') === 3 + $index);
    }
    same([[2, 1], null], [$ids($scheduler->entries('hook', EntryState::Failed)), $scheduler->entry('hook', 1)->nextAttempt]);
    same([EntryState::Failed, 10, 2, $error, null], $facts($scheduler->entry('hook', 1)));
    same(true, $scheduler->retry('hook', 1));
    work_until(fn () => total($scheduler, 'hook', 'Failed') === 5);
    finish($scheduler);
    $expected = [[1, 10, 1], [2, 20, 1], [2, 20, 2], [1, 10, 2], [1, 10, 1]];
    same(array_map(fn ($run) => [...$run, 'Running', null, [$run[0]], false], $expected), notes());

    $scheduler->pause('hook');
    same([2, 1275], [$scheduler->clear('hook'), $scheduler->clear('many')]);
    same([['hook'], [0, 0, 0], 5], [array_keys($scheduler->status('hook')), counts($scheduler, 'hook'), count($scheduler->history('hook'))]);
    same(true, $scheduler->status('hook')['hook']['paused']);
});

echo 'ok';
?>
--EXPECT--
ok
