--TEST--
A random program with mischief in comparisons, callbacks and destructors agrees with a model
--FILE--
<?php

require __DIR__ . '/../support/bootstrap.php';
require __DIR__ . '/Program.php';

Program::run(UNDER_VALGRIND || extension_loaded('xdebug') ? 55_000 : 600_000, 1);
foreach (['comparisons', 'callbacks', 'destructors', 'values of maps'] as $place) {
    between(100, INF, Program::$counts["mischief in $place"]);
}
between(5, INF, min(Program::$counts['fibers abandoned'], Program::$counts['fibers resumed']));

echo 'ok';
?>
--EXPECT--
ok
