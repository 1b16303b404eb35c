--TEST--
A file that can't be used is a LockException that names the path and the cause
--FILE--
<?php

use mexti\{Job, JobStatus, Lock, LockException};

require __DIR__ . '/../support/bootstrap.php';

symlink(scratch('target'), scratch('link'));
posix_mkfifo(scratch('fifo'), 0600);
$causes = [
    scratch('none/x') => 'its directory does not exist',
    scratch('link') => 'it is a symbolic link',
    scratch('.') => 'it is a directory',
    scratch('fifo') => 'it is not a regular file',
    __FILE__ . '/x' => 'Not a directory',
];
foreach ($causes as $path => $cause) {
    $message = "Cannot use the lock file $path: $cause";
    throws(LockException::class, $message, Lock::file($path)->acquire(...));
    throws(LockException::class, $message, Lock::file($path)->holder(...));
    $result = (new Job(fn () => print('ran'), Lock::file($path)))->run();
    same([JobStatus::Failed, $message], [$result->status, $result->reason]);
}
same(false, file_exists(scratch('target')));

$attempt = fn ($path) => "try { var_export(Lock::file('$path')->acquire()); } catch (Exception \$e) { echo \$e->getMessage(); }";
$outside = scratch('outside');
same("Cannot use the lock file $outside: open_basedir does not allow it[0]", Script::run(
    "ini_set('open_basedir', '/usr'); {$attempt($outside)}"
));

// Reading is enough to lock, as when root has made the file.
mkdir(scratch('closed'), 0555);
touch($readable = scratch('readable'));
chmod($readable, 0444);
$unprivileged = 'posix_getuid() || posix_seteuid(65534);';
like('*closed/x: Permission denied[0]', Script::run($unprivileged . $attempt(scratch('closed/x'))));
same('true[0]', Script::run($unprivileged . $attempt($readable)));

throws(ValueError::class, 'mexti\Lock::file(): Argument #1 ($path) cannot be empty', fn () => Lock::file(''));
throws(ValueError::class, '*($path) must not contain any null bytes', fn () => Lock::file("a\0b"));
foreach ([-1, NAN, INF] as $wait) {
    throws(ValueError::class, '*($wait) must be between 0 and 100 years*', fn () => Lock::file('x')->acquire($wait));
}

echo 'ok';
?>
--EXPECT--
ok
