--TEST--
A message wakes a worker on every kind of deployment, also after its connection was lost
--FILE--
<?php

use mexti\Scheduler;

require __DIR__ . '/../support/bootstrap.php';
require __DIR__ . '/../support/ClusterServers.php';
require __DIR__ . '/../support/SentinelServers.php';
require __DIR__ . '/../support/certificates.php';

certificate('server', 'localhost');
$tls = new RedisServer(...tls_options($port = RedisServer::freePort(), 'server'));
[$cluster, $sentinel] = [new ClusterServers(), new SentinelServers()];
$hangUp = fn (...$servers) => array_map(fn ($server) => $server->cli('CLIENT', 'KILL', 'TYPE', 'pubsub'), $servers);
$deployments = [
    "rediss://localhost:$port?ssl[cafile]=" . scratch('server.pem') => [[$tls], fn () => $hangUp($tls)],
    $cluster->url => [$cluster->nodes, fn () => $hangUp(...$cluster->nodes)],
    $sentinel->url => [$sentinel->servers, function () use ($sentinel) {
        $sentinel->failOver();
        array_map(fn ($server) => $server->process->kill(), [$sentinel->servers[0], $sentinel->sentinels[1]]);
    }],
];
foreach ($deployments as $url => [$servers, $disturb]) {
    // Without a message, it would look only every 200 s.
    $worker = Script::start("(new mexti\Scheduler('$url', lease: 600))->task('t', fn (\$run) => print(\"\$run->id\\n\"), fork: false)->run();");
    foreach (['before' => $disturb, 'after' => $worker->kill(...)] as $id => $then) {
        eventually(fn () => array_filter($servers, fn ($server) => $server->info('pubsub_channels')));
        pause(0.3);
        (new Scheduler($url))->at('t', $id, time());
        same($id, $worker->line());
        eventually(fn () => (new Scheduler($url))->dueAt('t', $id) === null);
        $then();
    }
}

echo 'ok';
?>
--EXPECT--
ok
