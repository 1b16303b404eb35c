--TEST--
A job's mextiId() replaces, moves and cancels it, and no retry overwrites a newer job
--FILE--
<?php

require __DIR__ . '/Application.php';

$redis = new RedisServer();
$app = new Application('laravel', ['QUEUE_CONNECTION' => 'mexti', 'MEXTI_STORE' => $redis->url]);
$scheduler = new mexti\Scheduler($redis->url);
$app->command('migrate', '--force');
$work = fn () => $app->command('queue:work', '--stop-when-empty', '--sleep=0');

$seen = 'note(round((app(\mexti\Scheduler::class)->dueAt("default", "end-order-7")?->getTimestamp() - time()) / 3600));';
$manual = preg_replace('/^Queue::.*/m', "$seen $0", sample('frameworks.md', 'class EndOrder'));
same(0, $app->run("$manual return Queue::size();"));
same([1, 24], take_notes());

same([true, false, false, true], $app->run(<<<'PHP'
    use Illuminate\Support\Facades\Queue;

    WorkWithId::dispatch('a old');
    WorkWithId::dispatch('a new');
    WorkWithId::dispatch('b')->delay(3600);
    WorkWithId::dispatch('c')->onQueue('other');
    return [Queue::move('b', 0), Queue::move('c', 0), Queue::cancel('c'), Queue::cancel('c', queue: 'other')];
    PHP));
$work();
same(['a new 1', 'b 1'], take_notes());

$app->run(<<<'PHP'
    WorkWithId::dispatch('d old', ['App\WorkWithId::dispatch("d new"); throw new Exception("Late");'], tries: 3);
    PHP);
$work();
same(['d old 1', 'd new 1'], take_notes());

$app->run('WorkWithId::dispatch("e old", [\'$this->fail();\']);');
$work();
$app->run('WorkWithId::dispatch("e new")->delay(3600);');
$app->command('queue:retry', 'all');
same([2, 0, 0], counts($scheduler, 'default'));
like('*e new*', $scheduler->entry('default', 'e')->payload);

echo 'ok';
?>
--EXPECT--
ok
