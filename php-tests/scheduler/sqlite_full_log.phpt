--TEST--
When the log can't grow, its pages are moved into the database and the write goes through
--SKIPIF--
<?php extension_loaded('pcntl') || die('skip needs pcntl');
--FILE--
<?php

require __DIR__ . '/../support/scheduler.php';

// A limit on the size of files stands in for a full disk. The log would grow to 2 MB.
same('100[0]', process('sqlite:' . scratch('tasks.db'), <<<'PHP'
    posix_setrlimit(POSIX_RLIMIT_FSIZE, 200_000, POSIX_RLIMIT_INFINITY);
    pcntl_signal(SIGXFSZ, SIG_IGN);
    for ($time = 1; $time <= 100; $time++) {
        $scheduler->at('a', 1, $time, str_repeat(chr($time), 10_000));
    }
    echo $scheduler->dueAt('a', 1)->getTimestamp();
    PHP)->result());

echo 'ok';
?>
--EXPECT--
ok
