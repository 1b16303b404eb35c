--TEST--
The behaviours of locks hold for a file
--FILE--
<?php

require __DIR__ . '/../support/bootstrap.php';
require __DIR__ . '/../support/lock_behaviours.php';

check_lock_behaviours(fn ($name) => 'Lock::file(' . var_export(scratch($name), true) . ')', 0);

echo 'ok';
?>
--EXPECT--
ok
