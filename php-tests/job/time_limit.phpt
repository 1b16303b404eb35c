--TEST--
set_time_limit() works in a task
--FILE--
<?php

use mexti\Job;

require __DIR__ . '/../support/bootstrap.php';

ini_set('display_errors', '0');
like('Fatal error: Maximum execution time of 1 second exceeded*', (new Job(function () {
    set_time_limit(1);
    while (true);
}, timeout: 120))->run()->reason);

echo 'ok';
?>
--EXPECT--
ok
