--TEST--
A relative path is fixed when the lock is made, and tokens rise though the file is removed
--FILE--
<?php

use mexti\Lock;

require __DIR__ . '/../support/bootstrap.php';

chdir(scratch(''));
$lock = Lock::file("r\xe9l 1.lock");
chdir('/');
same([true, false], [$lock->acquire(), Lock::file(scratch("r\xe9l 1.lock"))->acquire()]);
$token = $lock->token();
$lock->release();
unlink(scratch("r\xe9l 1.lock"));
same([true, true], [$lock->acquire(), $lock->token() > $token]);

echo 'ok';
?>
--EXPECT--
ok
