--TEST--
After a fatal error a task frees none of its parent's native objects, however many there are
--FILE--
<?php

use mexti\Job;

require __DIR__ . '/../support/bootstrap.php';

$objects = array_map(fn () => new ArrayObject(), range(1, 1100));
$weak = array_map(WeakReference::create(...), $objects);
(new Job(function () use (&$objects, $weak) {
    register_shutdown_function(function () use (&$objects, $weak) {
        $objects = null;
        echo count(array_filter($weak, fn ($it) => $it->get())), ' left';
    });
    error_reporting(0);
    eval('function strlen() {}');
}))->run();
?>
--EXPECT--
1100 left
