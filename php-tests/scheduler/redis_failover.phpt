--TEST--
A worker and its clients follow a failover by Sentinel
--FILE--
<?php

use mexti\Run;
use mexti\Scheduler;

require __DIR__ . '/../support/scheduler.php';
require __DIR__ . '/../support/SentinelServers.php';

$sentinel = new SentinelServers();
$scheduler = new Scheduler($sentinel->url);
$worker = worker($sentinel->url, '$scheduler->task("a", fn (Run $run) => note($run->id))', 3);
$scheduler->atMany('a', ['before' => 0, 'kept' => 2e9]);
eventually(fn () => total($scheduler, 'a') === 1);
$sentinel->replicate();
$old = $sentinel->master();
$sentinel->failOver();
$old->process->kill();
same(true, $scheduler->move('a', 'kept', 0));
eventually(fn () => total($scheduler, 'a') === 2);
same(['before', 'kept'], notes());
// They would go on writing to the scratch folder.
array_map(fn ($server) => $server->process->kill(), [...$sentinel->sentinels, ...$sentinel->servers]);

echo 'ok';
?>
--EXPECT--
ok
