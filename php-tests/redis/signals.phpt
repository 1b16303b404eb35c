--TEST--
Signals do not cut a call short
--EXTENSIONS--
pcntl
--FILE--
<?php

use mexti\Lock;

require __DIR__ . '/../support/bootstrap.php';
require __DIR__ . '/../support/RedisServer.php';

$redis = new RedisServer();
$signals = 0;
pcntl_signal(SIGUSR1, function () use (&$signals) {
    $signals++;
}, false);
$sender = Script::start('for (;;) { posix_kill(' . getmypid() . ', ' . SIGUSR1 . '); usleep(2000); }');
eventually(function () use (&$signals) {
    return pcntl_signal_dispatch() && $signals;
});
$redis->cli('CLIENT', 'PAUSE', 1000);
same(true, Lock::redis($redis->url, 'a')->acquire());
$sender->kill();
like('calls=1,*', $redis->info('cmdstat_eval'));

echo 'ok';
?>
--EXPECT--
ok
