--TEST--
A file that is not ours, is locked or can't grow is a StoreException that names the cause, and nothing is changed
--SKIPIF--
<?php extension_loaded('pcntl') || die('skip needs pcntl');
--FILE--
<?php

use mexti\Scheduler;
use mexti\StoreException;

require __DIR__ . '/../support/scheduler.php';

$at = fn ($path) => fn () => (new Scheduler("sqlite:$path"))->at('a', 1, 1);
exec('sqlite3 ' . scratch('shop.db') . ' "CREATE TABLE tasks (id)"');
file_put_contents(scratch('text'), str_repeat("Not a database.\n", 100));
file_put_contents(scratch('byte'), "\n");
foreach (array_map('scratch', ['shop.db', 'text', 'byte']) as $path) {
    $before = md5_file($path);
    throws(StoreException::class, "Cannot use the store sqlite:$path: the file is not a store of mexti's", $at($path));
    throws(StoreException::class, '*not a store of mexti\'s', (new Scheduler("sqlite:$path"))->task('a', 'time')->run(...));
    same([$before, [$path]], [md5_file($path), glob("$path*")]);
}
throws(StoreException::class, '*not a store of mexti\'s', $at(scratch('')));
throws(StoreException::class, '*: cannot create *: No such file or directory', $at(scratch('missing/tasks.db')));

// A limit on the size of files stands in for a full disk.
touch($path = scratch('tasks.db'));
$full = process("sqlite:$path", <<<'PHP'
    posix_setrlimit(POSIX_RLIMIT_FSIZE, 300_000, POSIX_RLIMIT_INFINITY);
    pcntl_signal(SIGXFSZ, SIG_IGN);
    $id = 0;
    throws(mexti\StoreException::class, '*the disk may be full', function () use ($scheduler, &$id) {
        for (; true; $id++) {
            $scheduler->at('a', $id, 1, str_repeat('x', 10_000));
        }
    });
    posix_setrlimit(POSIX_RLIMIT_FSIZE, POSIX_RLIMIT_INFINITY, POSIX_RLIMIT_INFINITY);
    $scheduler->at('a', 'later', 1);
    echo $id + 1, "\n";
    PHP);
between(3, 60, $count = (int) $full->line());
same([$count, 0, 0], counts($scheduler = new Scheduler("sqlite:$path"), 'a'));

$writer = new Script(['sqlite3', $path]);
$writer->tell("BEGIN IMMEDIATE; SELECT 'locked';");
same('locked', $writer->line());
between(1, 5, timed(fn () => throws(StoreException::class, '*another process keeps it locked', $at($path))));
same([$count, 0, 0], counts($scheduler, 'a'));

echo 'ok';
?>
--EXPECT--
ok
