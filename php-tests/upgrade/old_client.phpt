--TEST--
A client of the last release sets, changes and reads what a new worker runs
--SKIPIF--
<?php require __DIR__ . '/released.php'; skip_without_release(); ?>
--FILE--
<?php

use mexti\Scheduler;

require __DIR__ . '/released.php';

on_released_stores(function ($store) {
    $old = fn ($call) => old_call($store, "\$scheduler->$call");
    $old('atMany("a", ["early" => [1, "first"], "moved" => [4e9, "kept"], "cancelled" => 4e9])');
    $worker = worker($store, <<<'PHP'
        $scheduler->task('a', function (Run $run) {
            note($run->id, $run->payload);
            $run->payload === 'bad' && throw new Exception('on purpose');
            $run->payload === 'slow' && printf("so far\n") && eventually(fn () => @unlink(getenv('NOTES') . '.go'));
        }, [], concurrency: 2, maxRunning: 2, perSecond: 100);
        $scheduler->cron('yearly', '@yearly', fn () => note('triggered'), jitter: 0.1)->onFinish(fn () => null);
        PHP);
    $new = new Scheduler($store);
    same([true, true, true], [$old('move("a", "moved", 2)'), $old('cancel("a", "cancelled")'), $old('trigger("yearly")')]);
    $new->at('a', 'failing', 3, 'bad');
    eventually(fn () => counts($new, 'a') === [0, 0, 1] && total($new, 'yearly') === 1);
    like('*on purpose*', $new->entry('a', 'failing')->lastError);
    foreach (['a', 'yearly'] as $task) {
        $status = array_diff_key($new->status()[$task], ['stuck' => 0, 'missed' => 0]);
        same(json_decode(json_encode($status), true), $old("status()['$task']"));
    }
    same(json_decode(json_encode($new->history()), true), $old('history()'));

    // It sets a failed entry anew, which leaves no error, and one that is running, which then runs again.
    $old('at("a", "failing", 4e9)');
    same([0, null], [$new->entry('a', 'failing')->failures, $new->entry('a', 'failing')->lastError]);
    $new->add('a', 'busy', 4, 'slow');
    eventually(fn () => in_array(['busy', 'slow'], notes()));
    $old('at("a", "busy", 5, "again")');
    $old('pause("a")');
    touch(scratch('notes.go'));
    eventually(fn () => total($new, 'a') === 3);
    same([[2, 0, 0], true], [counts($new, 'a'), $new->status()['a']['paused']]);
    $old('resume("a")');
    eventually(fn () => total($new, 'a') === 4);
    $runs = array_map(fn ($note) => implode(' ', $note), array_filter(notes(), 'is_array'));
    sort($runs);
    same(['busy again', 'busy slow', 'early first', 'failing bad', 'moved kept'], $runs);

    // The worker tells the store again of a task that was forgotten.
    $old('forget("a")');
    $new->push('a', 'last');
    eventually(fn () => total($new, 'a') === 1);
    same([[0, 0, 0], null], [counts($new, 'a'), $new->entry('a', 'failing')]);
    end_worker($worker);
});

echo 'ok';
?>
--EXPECT--
ok
