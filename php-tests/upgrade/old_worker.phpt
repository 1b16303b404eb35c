--TEST--
Workers of the last release and new ones share entries and a cron task, and take over each other's leases
--SKIPIF--
<?php require __DIR__ . '/released.php'; skip_without_release(); ?>
--FILE--
<?php

use mexti\Scheduler;

require __DIR__ . '/released.php';

$tasks = fn ($age) => "\$age = '$age';" . <<<'PHP'
    $scheduler->task('a', function (Run $run) use ($age) {
        note('a', $age, $run->id, $run->attempt);
        $run->payload === 'hang' && $run->attempt === 1 && sleep(60);
        $run->payload === 'bad' && exit(3);
    }, [0]);
    $scheduler->cron('tick', '* * * * * *', fn (Run $run) => note('tick', $age, $run->due->getTimestamp()), catchUp: mexti\CatchUp::All);
    $scheduler->onFinish(fn () => null);
    PHP;
$noted = fn ($task) => array_values(array_filter(notes(), fn ($note) => $note[0] === $task));

on_released_stores(function ($store) use ($tasks, $noted) {
    $client = new Scheduler($store);
    $start = ['old' => fn () => old_worker($store, $tasks('old'), 2), 'new' => fn () => worker($store, $tasks('new'), 2)];
    $workers = ['old' => $start['old']()];

    // What only a new client can do reaches an old worker.
    $client->at('a', 'failing', 1, 'bad');
    $client->add('a', 'hastened', 4e9);
    [$pushed] = [$client->push('a'), $client->retry('a', 'hastened')];
    eventually(fn () => counts($client, 'a') === [0, 0, 1] && total($client, 'a') === 2);
    same([2, null, 1], [$client->entry('a', 'failing')->failures, $client->entry('a', $pushed), $client->clear('a')]);

    foreach (['old' => 'new', 'new' => 'old'] as $lost => $heir) {
        $client->at('a', "of $lost", 1, 'hang');
        eventually(fn () => in_array(['a', $lost, "of $lost", 1], notes()));
        eventually(fn () => array_column($client->running('a'), 'id') === ["of $lost"]);
        $workers[$heir] = $start[$heir]();
        $workers[$lost]->kill();
        eventually(fn () => in_array(['a', $heir, "of $lost", 2], notes()) && counts($client, 'a') === [0, 0, 0]);
    }

    $workers['new'] = $start['new']();
    $client->atMany('a', array_fill(0, 30, 1));
    eventually(fn () => total($client, 'a') === 34 && $client->status()['a']['workers'] === 2);
    $ticks = count($noted('tick'));
    eventually(fn () => count($noted('tick')) > $ticks);
    array_map('end_worker', $workers);
    $ids = array_filter(array_column($noted('a'), 2), 'is_int');
    sort($ids);
    same(range(0, 29), $ids);
    // A worker may be killed between its claim of an occurrence and the note.
    $seconds = array_column($noted('tick'), 2);
    same(array_values(array_unique($seconds)), $seconds);
    between(0, 2, end($seconds) - $seconds[0] + 1 - count($seconds));
});

echo 'ok';
?>
--EXPECT--
ok
