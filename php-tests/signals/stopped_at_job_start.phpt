--TEST--
Timers go on when their alarm rings just as Job::run() begins
--EXTENSIONS--
pcntl
--FILE--
<?php

use mexti\{Job, Timer};

require __DIR__ . '/../support/bootstrap.php';

// While this run lasts, run() is skipped at once. It stops us for long enough to miss both rings.
[$parent, $done] = [getmypid(), scratch('done')];
$job = new Job(function () use ($parent, $done) {
    for ($count = 0; $count < 200; $count++) {
        posix_kill($parent, SIGSTOP);
        usleep(4000);
        posix_kill($parent, SIGCONT);
        usleep(1000);
    }
    touch($done);
    eventually(fn () => !file_exists($done), 10);
});
$job->start();
pcntl_async_signals(true);
Timer::tick(1, function () use (&$lastTick) {
    $lastTick = clock();
});
Timer::run();
while (!file_exists($done)) {
    $job->run();
}
$end = clock();
eventually(function () use (&$lastTick, $end) {
    return $lastTick > $end;
}, 5);
unlink($done);
Timer::clearAll();
Timer::loop();

echo 'ok';
?>
--EXPECT--
ok
