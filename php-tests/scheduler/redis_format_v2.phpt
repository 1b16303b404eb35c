--TEST--
A task of format version 2 opens whole
--FILE--
<?php

use mexti\EntryState;
use mexti\Run;
use mexti\Scheduler;

require __DIR__ . '/../support/scheduler.php';

$redis = new RedisServer();
exec("redis-cli -p $redis->port < " . escapeshellarg(__DIR__ . '/../fixtures/scheduler-redis-v2.txt'));
// So that the lease has lapsed, whatever the date is.
$redis->cli('ZADD', $leases = 'mexti:scheduler:{default:invoice}:leases', 1, $redis->cli('ZRANGE', $leases, 0, 0));
$scheduler = new Scheduler($redis->url);
$list = fn ($state) => array_map(
    fn ($entry) => [$entry->id, $entry->payload, $entry->every, $entry->due->format('Y-m-d H:i'), $entry->lastError],
    iterator_to_array($scheduler->entries('invoice', $state))
);
same([
    ['plain', 'once', null, '2096-10-02 07:06', null],
    ['weekly', null, '0 9 * * 1', '2100-01-04 14:00', null],
    ['monthly', ['plan' => 'gold'], 'P1M', '2100-01-31 08:00', null],
], $list(EntryState::Waiting));
same([['failed', 'fails', 'P100Y', '2026-12-29 04:13', 'The task exited with status 3']], $list(EntryState::Failed));
same([['held', 'lost', 'P100Y', '2026-12-29 04:13', null]], $list(EntryState::Running));

// Each rule is still known for what it is, and each series goes on from where it was.
$scheduler->move('invoice', 'monthly', 4e9);
$scheduler->repeat('invoice', 'monthly', new DateInterval('P1M'), new DateTimeImmutable('2100-01-31 09:00 Europe/Berlin'));
same([4_000_000_000, true], [$scheduler->dueAt('invoice', 'monthly')->getTimestamp(), $scheduler->retry('invoice', 'failed')]);
$scheduler->task('invoice', fn (Run $run) => note($run->id, $run->attempt), [0], fork: false);
$scheduler->onFinish(fn () => null)->start();
work_until(fn () => total($scheduler, 'invoice') === 2);
finish($scheduler);
$attempts = array_column(notes(), 1, 0);
same([2, 1], [$attempts['held'], $attempts['failed']]);
same(['2126-12-29', '2126-12-29'], array_map(fn ($id) => $scheduler->dueAt('invoice', $id)->format('Y-m-d'), ['failed', 'held']));
same([['The worker was lost', 'so far']], array_map(
    fn ($run) => [$run['reason'], $run['output']],
    array_values(array_filter($scheduler->history(), fn ($run) => $run['id'] === 'held' && $run['status'] === 'Failed'))
));

echo 'ok';
?>
--EXPECT--
ok
