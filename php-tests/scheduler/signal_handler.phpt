--TEST--
A handler that the script has for SIGTERM is called during run(), and is there afterwards
--SKIPIF--
<?php extension_loaded('pcntl') || die('skip needs pcntl');
--FILE--
<?php

require __DIR__ . '/../support/scheduler.php';

$worker = process('sqlite::memory:', <<<'PHP'
    pcntl_async_signals(true);
    pcntl_signal(SIGTERM, fn () => print 'handled ');
    Timer::after(0, fn () => posix_kill(getmypid(), SIGTERM));
    $scheduler->run();
    echo 'returned ';
    posix_kill(getmypid(), SIGTERM);
    PHP);
same('handled returned handled [0]', $worker->result());

echo 'ok';
?>
--EXPECT--
ok
