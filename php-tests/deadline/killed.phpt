--TEST--
A script that is stuck in C is killed after the grace, with a message that names the limit
--FILE--
<?php

require __DIR__ . '/../support/bootstrap.php';

$silent = stream_socket_server('tcp://127.0.0.1:0');
$address = stream_socket_get_name($silent, false);
$log = scratch('error.log');
$bodies = [
    "fread(stream_socket_client('tcp://$address'), 1);",
    "shell_exec('exec sleep 3 2>/dev/null');",
    'register_shutdown_function(function () { while (true); }); @sleep(600);',
    "ini_set('error_log', '$log'); Deadline::set(0.2, 1); fread(stream_socket_client('tcp://$address'), 1);",
];
$message = "PHP Fatal error:  Deadline of 0.2 seconds exceeded; killed after a grace of 1 second\n";
$began = clock();
foreach (array_map(fn ($body) => Script::start("Deadline::set(0.2, 1); $body echo 'went on';"), $bodies) as $script) {
    like("*{$message}[137]", $script->result());
}
between(1.2, 30, clock() - $began);
same($message, file_get_contents($log));

// With all signals blocked, as inside a pcntl handler, it ends in the same way.
if (extension_loaded('pcntl')) {
    like("*killed after a grace of 0.1 seconds\n[137]", Script::start(<<<'PHP'
        Deadline::set(0.2, 0.1);
        pcntl_signal(SIGUSR1, fn () => sleep(600));
        posix_kill(getmypid(), SIGUSR1);
        pcntl_signal_dispatch();
        PHP)->result());
}

echo 'ok';
?>
--EXPECT--
ok
