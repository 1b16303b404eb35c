--TEST--
A silent master of a cluster costs no lease, on its own shard or on another
--FILE--
<?php

use mexti\Lock;

require __DIR__ . '/../support/bootstrap.php';
require __DIR__ . '/../support/ClusterServers.php';

$cluster = new ClusterServers('--cluster-require-full-coverage', 'no');
$replica = $cluster->addReplica($master = $cluster->owner('{b}'));
same([$cluster->nodes[0], $cluster->nodes[2]], [$master, $cluster->owner('{a}')]);
[$elsewhere, $here] = [Lock::redis($cluster->url, 'a', 2), Lock::redis($cluster->url, 'b', 15)];
same([true, true], [$elsewhere->acquire(), $here->acquire()]);
$offset = $master->info('master_repl_offset');
eventually(fn () => $replica->info('master_repl_offset') >= $offset);

$master->process->signal(SIGSTOP);
eventually(fn () => $replica->info('role') === 'master');
eventually(fn () => $replica->cli('PTTL', 'mexti:{b}:lease') > 14_000);
same([true, true], [$elsewhere->isHeld(), $here->isHeld()]);
same('false[0]', Script::start("echo json_encode(Lock::redis('$cluster->url', 'b')->acquire());")->result());
$master->process->kill();
$here->release();
same('0', $replica->cli('EXISTS', 'mexti:{b}:lease'));

echo 'ok';
?>
--EXPECT--
ok
