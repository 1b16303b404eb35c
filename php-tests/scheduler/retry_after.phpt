--TEST--
RetryAfter says when the next attempt comes, if any is left, and after GiveUp none is, in each mode
--FILE--
<?php

use mexti\EntryState;
use mexti\GiveUp;
use mexti\RetryAfter;
use mexti\Run;
use mexti\Scheduler;
use mexti\Timer;

require __DIR__ . '/../support/scheduler.php';

$scheduler = frozen();
$times = [];
$scheduler->task('a', function () use (&$times) {
    $times[] = time_of_day();
    throw count($times) === 2 ? new Exception() : new RetryAfter(90);
}, [1, 2, 3]);
$scheduler->cron('b', '30 12 * * *', fn () => throw new GiveUp(), retryDelays: [1])->at('a', 1, 0);
Timer::advance(3600);
same([['12:00:00', '12:01:30', '12:01:32', '12:03:02'], [0, 0, 1]], [$times, counts($scheduler, 'a')]);
same(1, total($scheduler, 'b', 'Failed'));
finish($scheduler);
Timer::unfreeze();

on_each_store(function ($store) {
    $scheduler = (new Scheduler($store))->onFinish(fn () => null);
    $handler = fn (Run $run) => throw $run->id === 'later' ? new RetryAfter(500, 'Too many') : new GiveUp('Gone');
    foreach (['forked' => true, 'here' => false] as $task => $fork) {
        $scheduler->task($task, $handler, [0], fork: $fork)->atMany($task, ['later' => 1, 'never' => 2]);
        $scheduler->start();
        work_until(fn () => total($scheduler, $task, 'Failed') === 2);
        [$later, $never] = [$scheduler->entry($task, 'later'), $scheduler->entry($task, 'never')];
        between(time() + 470, time() + 501, $later->nextAttempt->getTimestamp());
        like('Uncaught mexti\RetryAfter: Too many in *', $later->lastError);
        same([EntryState::Waiting, EntryState::Failed], [$later->state, $never->state]);
    }
    finish($scheduler);
});

$error = new RetryAfter(1.5, 'Wait', $cause = new Error());
same([1.5, 'Wait', $cause, 0], [$error->seconds, $error->getMessage(), $error->getPrevious(), $error->getCode()]);
foreach ([-1, NAN, INF] as $seconds) {
    throws(ValueError::class, '*#1 ($seconds) must be between 0 and 100 years*', fn () => new RetryAfter($seconds));
}
throws(TypeError::class, '*#3 ($previous) must be of type ?Throwable*', fn () => new RetryAfter(1, '', new stdClass()));

// One that was never constructed follows the task's delays.
$scheduler = frozen();
$scheduler->task('a', fn () => throw unserialize('O:16:"mexti\RetryAfter":0:{}'), [7])->at('a', 1, 0);
Timer::advance(0);
same('12:00:07', $scheduler->dueAt('a', 1)->format('H:i:s'));
finish($scheduler);

echo 'ok';
?>
--EXPECT--
ok
