--TEST--
An acquire() that meets a stall gets the lock, or else leaves it free
--FILE--
<?php

use mexti\Lock;

require __DIR__ . '/../support/bootstrap.php';
require __DIR__ . '/../support/RedisServer.php';

$redis = new RedisServer();
$start = fn ($name, $ttl) => Script::start(<<<PHP
    echo json_encode((\$lock = Lock::redis('$redis->url', '$name', $ttl))->holder()), "\\n";
    fgets(STDIN);
    try { echo \$lock->acquire(), pause(0.5), \$lock->isHeld(); } catch (Exception \$e) { echo \$e->getMessage(); }
    PHP);
[$outlasted, $patient] = [$start('outlasted', 600), $start('patient', 1.5)];
same(['null', 'null'], [$outlasted->line(), $patient->line()]);
$redis->process->signal(SIGSTOP);
$outlasted->tell();
pause(3);
$patient->tell();
like('*: the server did not answer in time[0]', $outlasted->result());
$redis->process->signal(SIGCONT);
same('11[0]', $patient->result());

// The script did run, after its process had gone.
eventually(fn () => $redis->cli('EXISTS', 'mexti:{outlasted}:state'));
same(true, Lock::redis($redis->url, 'outlasted')->acquire());

echo 'ok';
?>
--EXPECT--
ok
