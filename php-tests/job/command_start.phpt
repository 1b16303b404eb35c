--TEST--
A command starts with default signals, none blocked, and only its three streams
--FILE--
<?php

use mexti\{Command, Job, Lock};

require __DIR__ . '/../support/bootstrap.php';

if (extension_loaded('pcntl')) {
    pcntl_signal(SIGCHLD, SIG_IGN);
    pcntl_signal(SIGRTMIN + 2, SIG_IGN);
    pcntl_sigprocmask(SIG_BLOCK, [SIGUSR1]);
}
$open = [fopen(__FILE__, 'r'), stream_socket_server('tcp://127.0.0.1:0')];
$output = fn ($command) => (new Job(new Command($command), Lock::file(scratch('lock')), 600, capture: true))->run()->output;
// glibc keeps signals 32 and 33 to itself.
preg_match_all('/Sig(?:Blk|Ign):\s+(\w+)/', $output(['cat', '/proc/self/status']), $masks);
same([0, 0], array_map(fn ($mask) => hexdec($mask) & ~(3 << 31), $masks[1]));
// The last is the one that ls reads the list through.
same("0\n1\n2\n3\n", $output(['ls', '/proc/self/fd']));

echo 'ok';
?>
--EXPECT--
ok
