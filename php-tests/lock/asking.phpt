--TEST--
Asking who holds a free lock keeps nobody from getting it
--FILE--
<?php

use mexti\Lock;

require __DIR__ . '/../support/bootstrap.php';

$lock = Lock::file($path = scratch('lock'));
$asker = Script::start("\$lock = Lock::file('$path'); echo \"ready\\n\"; while (true) { \$lock->holder(); usleep(1); }");
same('ready', $asker->line());
for ($i = 0; $i < many(3000); $i++, $lock->release()) {
    same(true, $lock->acquire());
}

echo 'ok';
?>
--EXPECT--
ok
