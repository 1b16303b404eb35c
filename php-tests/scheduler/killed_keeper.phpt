--TEST--
A run whose keeper is killed ends only once its task has let go of its files
--FILE--
<?php

use mexti\Scheduler;

require __DIR__ . '/../support/scheduler.php';

$lock = fn () => flock($file = fopen(scratch('lock'), 'c'), LOCK_EX | LOCK_NB) ? $file : null;
$handler = function () use ($lock) {
    // A process gives up its memory before its files, so this makes it slow to die.
    ini_set('memory_limit', '-1');
    $held = [$lock(), str_repeat('x', 500 << 20)];
    posix_kill(posix_getppid(), SIGKILL);
    sleep(600);
};
foreach ([[], ['reuse' => 10]] as $mode) {
    $ending = null;
    $scheduler = (new Scheduler('sqlite::memory:'))->task('a', $handler, ...$mode);
    $scheduler->onFinish(function ($run, $result) use ($lock, &$ending) {
        $ending = [$lock() !== null, $result->reason];
    });
    $scheduler->at('a', 1, 0);
    $scheduler->start();
    work_until(function () use (&$ending) {
        return $ending;
    });
    same([true, 'The process that kept the run was ended by signal 9 (SIGKILL), and took the task with it'], $ending);
    finish($scheduler);
}

echo 'ok';
?>
--EXPECT--
ok
