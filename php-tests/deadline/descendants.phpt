--TEST--
A script that Deadline kills takes its descendants along
--FILE--
<?php

require __DIR__ . '/../support/bootstrap.php';
require __DIR__ . '/../support/RedisServer.php';

$redis = new RedisServer();
$hang = fn ($pids) => "shell_exec('setsid sleep 600 & echo \$! \$\$ > $pids; wait');";
$ways = [
    fn ($pids) => $hang($pids),
    fn ($pids) => "(new Job(function () { {$hang($pids)} }, mexti\Lock::redis('$redis->url', 'a', 600)))->start(); shell_exec('sleep 600');",
    fn ($pids) => "\$kept = popen('sleep 600 & echo \$! \$\$ > $pids; wait', 'r'); posix_kill(getmypid(), SIGSTOP);",
    // At its end, PHP waits for this one.
    fn ($pids) => "\$kept = popen('sleep 600 & echo \$! \$\$ > $pids; wait', 'r');",
];
if (extension_loaded('pcntl')) {
    $ways[] = fn ($pids) => "pcntl_sigprocmask(SIG_BLOCK, [SIGRTMIN + 5, SIGTERM]); {$hang($pids)}";
}
$scripts = array_map(fn ($way, $i) => Script::start("Deadline::set(2, 0.2); {$way(scratch("pids$i"))}"), $ways, array_keys($ways));
foreach ($scripts as $i => $script) {
    // One that was stopped gets its fatal error in the same moment, before the message or after it.
    like("*killed after a grace of 0.2 seconds\n*[137]", $script->result());
    same(2, count($pids = array_map('intval', explode(' ', file_get_contents(scratch("pids$i"))))));
    eventually(fn () => !array_filter($pids, 'is_running'));
}
eventually(fn () => mexti\Lock::redis($redis->url, 'a')->holder() === null);

echo 'ok';
?>
--EXPECT--
ok
