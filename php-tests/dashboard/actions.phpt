--TEST--
Each action does what it says, also when the entry has changed meanwhile
--FILE--
<?php

require __DIR__ . '/each_action.php';

echo 'ok';
?>
--EXPECT--
ok
