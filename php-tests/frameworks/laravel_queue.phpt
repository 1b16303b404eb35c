--TEST--
Laravel's queues, delays, retries, failed jobs, chains, batches and unique jobs work on mexti
--FILE--
<?php

require __DIR__ . '/Application.php';

$app = new Application('laravel', ['QUEUE_CONNECTION' => 'mexti'], from: 'path');
$store = "sqlite:$app->folder/storage/app/mexti.db";
$app->command('migrate', '--force');
$work = fn (...$options) => $app->command('queue:work', '--stop-when-empty', '--sleep=0', ...$options);

// The first queue named comes first, and each is in order.
same([4, 3, 1, 0, true, null], $app->run(<<<'PHP'
    array_map(fn ($name) => Work::dispatch($name), ['a', 'b', 'c']);
    Work::dispatch('urgent')->onQueue('high');
    Work::dispatch('elsewhere')->onQueue('other');
    Work::dispatch('tomorrow')->delay(now()->addDay());
    $queue = app('queue')->connection();
    return [
        $queue->size(), $queue->pendingSize(), $queue->delayedSize(), $queue->reservedSize(),
        abs(time() - $queue->creationTimeOfOldestPendingJob()) < 60, $queue->creationTimeOfOldestPendingJob('none'),
    ];
    PHP));
$work('--queue=high,default');
same(['urgent 1', 'a 1', 'b 1', 'c 1'], take_notes());
like('*Cleared 1 job*', $app->command('queue:clear', '--force'));
same([0, 1], $app->run('return [app("queue")->size(), app("queue")->size("other")];'));

// Each kind of delay, a backoff and a release set the time.
$app->run(<<<'PHP'
    foreach ([100, now()->addSeconds(200), new \DateInterval('PT300S')] as $delay) {
        Work::dispatch('later')->delay($delay)->onQueue('times');
    }
    Work::dispatch('backs off', ['throw new Exception("Busy");'], tries: 2, backoff: 400)->onQueue('times');
    Work::dispatch('released', ['$this->release(500);'], tries: 2)->onQueue('times');
    app('queue')->bulk([(new Work('in bulk'))->delay(600)], queue: 'times');
    PHP);
$work('--queue=times');
$entries = iterator_to_array((new mexti\Scheduler($store))->entries('times'));
same([1, 2, 3, 4, 5, 6], array_map(fn ($it) => (int) round(($it->nextAttempt->getTimestamp() - time()) / 100), $entries));
same(['backs off 1', 'released 1'], take_notes());
same('App\Work: Exception: Busy', $entries[3]->lastError);

// Tries end in failed_jobs, from where queue:retry starts them anew.
$app->run(<<<'PHP'
    Work::dispatch('flaky', ['throw new Exception("Once");', '$this->release();'], tries: 3)->onQueue('flaky');
    Work::dispatch('broken', array_fill(0, 2, 'throw new Exception("Always");'), tries: 2)->onQueue('broken');
    Work::dispatch('gives up', ['$this->fail();'], tries: 5, whenFailed: 'throw new Exception("In the hook");');
    PHP);
$work('--queue=flaky,broken,default');
same(['flaky 1', 'flaky 2', 'flaky 3', 'broken 1', 'broken 2', 'broken failed', 'gives up 1', 'gives up failed'], take_notes());
same(array_fill(0, 2, 'Failed App\Work: Exception: Always'), runs_of($store, 'broken'));
same([[0, 0, 0], [0, 0, 0]], array_map(fn ($task) => counts(new mexti\Scheduler($store), $task), ['broken', 'default']));
like('*broken*App\Work*', $app->command('queue:failed'));
$app->command('queue:retry', '--queue=broken');
$work('--queue=broken');
same(['broken 1', 'broken 2', 'broken failed'], take_notes());

$app->run(<<<'PHP'
    use Illuminate\Support\Facades\Bus;

    Bus::chain([new Work('first'), new Work('second'), fn () => note('closure')])->dispatch();
    Bus::batch([new WorkWithId('same'), new WorkWithId('same')])->then(fn () => note('batch'))->onQueue('b')->dispatch();
    UniqueWork::dispatch('unique')->onQueue('u');
    UniqueWork::dispatch('twin')->onQueue('u');
    PHP);
$work('--queue=default,b,u');
same(['first 1', 'second 1', 'closure', 'same 1', 'same 1', 'batch', 'unique 1'], take_notes());

// A job that Laravel can't record as failed is not lost, and nor is an entry that is no job.
$app->run(<<<'PHP'
    \Illuminate\Support\Facades\Schema::drop('failed_jobs');
    Work::dispatch('unrecorded', ['throw new Exception("Oh");'])->onQueue('kept');
    app(\mexti\Scheduler::class)->push('kept', ['not' => 'a job']);
    PHP);
$work('--queue=kept');
same([0, 0, 2], counts(new mexti\Scheduler($store), 'kept'));
like("*of the queue kept is not a job of Laravel's*", $app->log());

echo 'ok';
?>
--EXPECT--
ok
