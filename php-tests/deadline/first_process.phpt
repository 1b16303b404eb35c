--TEST--
Deadline kills the first process of a container, though its signals are blocked
--EXTENSIONS--
pcntl
--FILE--
<?php

require __DIR__ . '/../support/bootstrap.php';

$container = ['unshare', ...(posix_geteuid() ? ['--map-root-user'] : []), '--pid', '--fork'];
$script = new Script([...$container, ...Script::command(<<<'PHP'
    echo getmypid(), "\n";
    Deadline::set(0.2, 0.2);
    pcntl_sigprocmask(SIG_BLOCK, [SIGRTMIN + 5]);
    sleep(600);
    PHP)], ['MEXTI_VALGRIND' => '']);
same("1\nPHP Fatal error:  Deadline of 0.2 seconds exceeded; killed after a grace of 0.2 seconds\n[137]", $script->result());

echo 'ok';
?>
--EXPECT--
ok
