--TEST--
A task has none of its parent's signal handlers or waiting signals, and its own work
--EXTENSIONS--
pcntl
--FILE--
<?php

use mexti\Job;

require __DIR__ . '/../support/bootstrap.php';

$raise = fn ($signal) => posix_kill(getmypid(), $signal) && pcntl_signal_dispatch();
foreach ([SIGUSR1, SIGRTMIN + 1, SIGRTMAX] as $signal) {
    pcntl_signal($signal === SIGUSR1 ? "$signal" : $signal, fn () => print('the parent handled it'));
    like("The task was ended by signal $signal*", (new Job(fn () => $raise($signal)))->run()->reason);
}

$own = new Job(fn () => pcntl_signal(SIGUSR2, fn () => print('own')) && $raise(SIGUSR2), capture: true);
pcntl_signal(SIGUSR2, fn () => null);
posix_kill(getmypid(), SIGUSR2);
same('own', $own->run()->output);

// Also if a handler starts the job.
pcntl_signal(SIGUSR1, function () use ($own, &$output) {
    $output = $own->run()->output;
});
$raise(SIGUSR1);
same('own', $output);

echo 'ok';
?>
--EXPECT--
ok
