--TEST--
SIGUSR2 reloads, and so does --watch when the content changes: in place, by a rename, or by a swapped link
--FILE--
<?php

require __DIR__ . '/command.php';

// As Kubernetes mounts a ConfigMap.
$mount = function ($version, $text) {
    mkdir(scratch($version));
    put("$version/app.cron", $text);
    symlink($version, scratch('..data_tmp'));
    rename(scratch('..data_tmp'), scratch('..data'));
};
$lines = fn ($count) => str_repeat(SELDOM . " true\n", $count);
$mount('v1', $lines(1));
symlink('..data/app.cron', scratch('app.cron'));
$daemon = new Daemon(scratch('app.cron'), runOptions: ['--watch']);

$mount('v2', $lines(2));
$daemon->awaitMessage('Running 2 tasks');
file_put_contents(scratch('v2/app.cron'), $lines(3));
$daemon->awaitMessage('Running 3 tasks');
put('v2/app.cron', 'broken');
$daemon->awaitMessage('The old version goes on');

put('v2/app.cron', $lines(4));
$daemon->awaitMessage('Running 4 tasks');
$mount('v3', $lines(4));
pause(1.3);
same(4, count($daemon->events(message: 'Reloading')));

posix_kill($daemon->worker(4), 12);
$daemon->process->signal(12);
$daemon->awaitMessage('Running 4 tasks', 2);
$daemon->stop();
same(2, count($daemon->events(level: 'error')));

echo 'ok';
?>
--EXPECT--
ok
