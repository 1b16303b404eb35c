--TEST--
A file with other content can be locked, and is not overwritten
--FILE--
<?php

use mexti\{Job, Lock};

require __DIR__ . '/../support/bootstrap.php';

foreach (["<?php echo 'a script that locks itself';\n", "mexti-lock 2\ntoken=1\n"] as $content) {
    file_put_contents($path = scratch(md5($content)), $content);
    same([true, false], [($lock = Lock::file($path))->acquire(), Lock::file($path)->acquire()]);
    between(1, INF, $lock->token());
    $lock->release();
    like('*it holds other data; empty it, or use another path', (new Job('time', $lock))->run(new DateTime())->reason);
    same($content, file_get_contents($path));
}

echo 'ok';
?>
--EXPECT--
ok
