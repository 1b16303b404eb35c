<?php

/** What the fixtures of the SQL stores have in them. */

use mexti\EntryState;
use mexti\Run;
use mexti\Scheduler;

require_once __DIR__ . '/scheduler.php';

function check_sql_fixture(Scheduler $scheduler)
{
    $list = fn ($state) => array_map(
        fn ($entry) => [$entry->id, $entry->payload, $entry->every, $entry->failures],
        iterator_to_array($scheduler->entries('invoice', $state), false)
    );
    same([['plain', 'once', null, 0], ['monthly', ['plan' => 'gold'], 'P1M', 0]], $list(EntryState::Waiting));
    same([['failed', 'fails', 'P100Y', 1]], $list(EntryState::Failed));
    same([['held', 'lost', null, 0]], $list(EntryState::Running));
    like('*No card*', $scheduler->entry('invoice', 'failed')->lastError);
    same('2100-01-31T08:00:00+00:00', gmdate('c', $scheduler->dueAt('invoice', 'monthly')->getTimestamp()));
    ['later' => $later, 'report' => $report] = $scheduler->status();
    same([true, 1], [$later['paused'], $report['waiting']]);
    same([1, 1], [total($scheduler, 'invoice'), total($scheduler, 'invoice', 'Failed')]);
    same(['failed'], array_column($scheduler->history('invoice'), 'id'));

    same(true, $scheduler->retry('invoice', 'failed'));
    $scheduler->task('invoice', fn (Run $run) => note($run->id, $run->attempt), [0], fork: false);
    $scheduler->onFinish(fn () => null)->start();
    work_until(fn () => total($scheduler, 'invoice') === 3);
    finish($scheduler);
    $attempts = array_column(notes(), 1, 0);
    same([2, 1, [3, 0, 0]], [$attempts['held'], $attempts['failed'], counts($scheduler, 'invoice')]);
}
