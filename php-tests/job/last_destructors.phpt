--TEST--
An object that one of a task's last destructors makes is destructed too
--FILE--
<?php

use mexti\Job;

require __DIR__ . '/../support/bootstrap.php';

(new Job(function () {
    $GLOBALS['earlier'] = [new stdClass(), new stdClass()];
    $GLOBALS['first'] = new OnDestruct(function () {
        $GLOBALS['earlier'] = null;
        $GLOBALS['second'] = new OnDestruct(fn () => print('ok'));
    });
}))->run();
?>
--EXPECT--
ok
