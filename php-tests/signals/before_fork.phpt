--TEST--
A signal that comes just before a job starts is not handled in its task
--EXTENSIONS--
pcntl
--FILE--
<?php

use mexti\{Job, Timer};

require __DIR__ . '/../support/bootstrap.php';

[$parent, $mark] = [getmypid(), scratch('mark')];
pcntl_async_signals(true);
pcntl_signal(SIGWINCH, fn () => getmypid() === $parent || touch($mark));
if (($sender = pcntl_fork()) === 0) {
    while (posix_getppid() === $parent) {
        posix_kill($parent, SIGWINCH);
        usleep(20);
    }
    posix_kill(getmypid(), SIGKILL);
}
for ($count = many(150); $count > 0; $count--) {
    (new Job(fn () => null))->start();
    Timer::loop();
}
posix_kill($sender, SIGKILL);
same(false, file_exists($mark));

echo 'ok';
?>
--EXPECT--
ok
