--TEST--
A task whose data is foreign, or whose shard hangs, holds up no other, and the log names it and its server
--FILE--
<?php

use mexti\Scheduler;

require __DIR__ . '/../support/scheduler.php';
require __DIR__ . '/../support/ClusterServers.php';

$redis = new RedisServer();
$redis->cli('SET', 'mexti:scheduler:{default:bad}:task', 'theirs');
$worker = process($redis->url, '$scheduler->task("bad", "is_object")->task("good", "is_object")->run();', 1);
like("mexti: Cannot use the store 127.0.0.1:$redis->port: its keys hold other data. That holds up the task bad. *", $worker->line());
($scheduler = new Scheduler($redis->url))->at('good', 1, 0);
eventually(fn () => $scheduler->history('good'));
pause(0.7);
$redis->cli('DEL', 'mexti:scheduler:{default:bad}:task');
$scheduler->at('bad', 1, 0);
eventually(fn () => $scheduler->history('bad'));
$worker->signal(SIGTERM);
same('[0]', $worker->result());

$cluster = new ClusterServers('--cluster-require-full-coverage', 'no');
$scheduler = new Scheduler($cluster->url);
$shard = $cluster->owner('{default:bad}');
[$good] = array_values(array_filter(range('a', 'j'), fn ($task) => $cluster->owner("{default:$task}") !== $shard));
$handler = 'fn (Run $run) => note($run->task) . ($run->id === 0 && eventually(fn () => file_exists($run->payload)))';
$worker = worker($cluster->url, "\$scheduler->task('bad', $handler)->task('$good', $handler, [], concurrency: 2)", 3);
$scheduler->at($good, 0, 0, scratch('go'));
$scheduler->at('bad', 1, microtime(true) + 1);
eventually('notes');
$shard->process->signal(SIGSTOP);
like("mexti: Cannot use the store 127.0.0.1:$shard->port: *. That holds up the task bad. *", $worker->line());
$scheduler->atMany($good, array_fill(1, 30, 0));
eventually(fn () => count(array_keys(notes(), $good)) === 31);
pause(2);
touch(scratch('go'));
eventually(fn () => $scheduler->status($good)[$good]['totals']['Completed'] === 31);
$shard->process->signal(SIGCONT);
eventually(fn () => in_array('bad', notes()));

echo 'ok';
?>
--EXPECT--
ok
