--TEST--
A lease is renewed and a job goes on at each step of the migration of their slot
--FILE--
<?php

use mexti\Lock;

require __DIR__ . '/../support/bootstrap.php';
require __DIR__ . '/../support/ClusterServers.php';

$cluster = new ClusterServers();
$job = Script::start(<<<PHP
    \$job = new Job(fn () => [print("in\\n"), fgets(STDIN)], Lock::redis('$cluster->url', 'a', 1.5));
    echo \$job->run(new DateTime())->status->name;
    PHP);
same('in', $job->line());
$lock = Lock::redis($cluster->url, 'a');
[$holder, $from, $steps] = [$lock->holder(), $cluster->owner('{a}'), 0];
$cluster->migrate('{a}', function () use ($lock, $holder, &$steps) {
    pause(1.6);
    same([$holder, ++$steps], [$lock->holder(), $steps]);
});
same([3, false, '0'], [$steps, $lock->acquire(), $from->cli('DBSIZE')]);
same([null, 'Completed[0]', true], [$job->tell(), $job->result(), $lock->acquire()]);

// A lock that has no keys yet can't be taken during a migration, so acquire() waits for its end.
$cluster->migrate('{b}', function () use ($cluster, &$waiter) {
    $waiter = Script::start("echo Lock::redis('$cluster->url', 'b')->acquire();");
    eventually(fn () => array_filter($cluster->nodes, fn ($node) => $node->info('errorstat_TRYAGAIN')));
});
same('1[0]', $waiter->result());

echo 'ok';
?>
--EXPECT--
ok
