--TEST--
A shard that is silent or dead holds up only its tasks, costs no other run its lease, and is named in the log
--FILE--
<?php

use mexti\Scheduler;
use mexti\StoreException;

require __DIR__ . '/../support/scheduler.php';
require __DIR__ . '/../support/ClusterServers.php';

// With this timeout the others don't give up on the shard while the test lasts.
$cluster = new ClusterServers('--cluster-require-full-coverage', 'no', '--cluster-node-timeout', 60_000);
[$client, $shard] = [new Scheduler($cluster->url), $cluster->nodes[2]];
$isThere = fn ($task) => $cluster->owner("{default:$task}") === $shard;
$bad = current(array_filter(range('a', 'h'), $isThere));
[$long, $quick] = array_values(array_filter(range('a', 'h'), fn ($task) => !$isThere($task)));
$worker = worker($cluster->url, "[\$bad, \$long, \$quick] = ['$bad', '$long', '$quick'];" . <<<'PHP'
    $scheduler->task($bad, fn (Run $run) => note('bad', $run->attempt) . ($run->attempt === 1 && sleep(60)), [0]);
    $scheduler->task($long, fn (Run $run) => note('long', $run->attempt) . eventually(fn () => is_file(getenv('NOTES') . '.end'), 60));
    $scheduler->task($quick, fn (Run $run) => note('quick', $run->id))->onFinish(fn () => null)
    PHP, 2);
array_map(fn ($task) => $client->at($task, 1, 1), [$bad, $long]);
$client->at($quick, 0, 4e9);
eventually(fn () => count(notes()) === 2);

$othersGoOn = function ($ids) use ($client, $quick) {
    foreach ($ids as $id) {
        $client->at($quick, $id, microtime(true) + 0.5);
        eventually(fn () => in_array(['quick', $id], notes()), 4);
    }
};
$shard->process->signal(SIGSTOP);
$othersGoOn(range(1, 5));
like("mexti: Cannot use the store 127.0.0.1:$shard->port: *the task $bad. *", $worker->line());
$shard->process->signal(SIGCONT);
eventually(fn () => total($client, $bad) === 1);

$shard->process->kill();
$othersGoOn(range(6, 8));
throws(StoreException::class, "Cannot use the store 127.0.0.1:$shard->port: *", fn () => $client->at($bad, 2, 1));
touch(scratch('notes.end'));
eventually(fn () => $client->status($long)[$long]['totals']['Completed'] === 1);
same([['long', 1]], array_values(array_filter(notes(), fn ($note) => $note[0] === 'long')));

echo 'ok';
?>
--EXPECT--
ok
