--TEST--
A job that can't use another user's lock file says whose it is, and what to do
--FILE--
<?php

require __DIR__ . '/../support/bootstrap.php';

touch($path = scratch('lock'));
$reason = function ($mode) use ($path) {
    chmod($path, $mode);
    return Script::run("posix_getuid() || posix_seteuid(65534); echo (new Job('time', Lock::file('$path')))->run(new DateTime())->reason;");
};
$advice = posix_getuid()
    ? 'it belongs to *; run chmod u+rw on it[0]'
    : "it belongs to root, and this process runs as nobody; run chown nobody on it, and don't delete it[0]";
like("Cannot use the lock file $path: an occurrence can't be recorded, as it is not writable: $advice", $reason(0444));
like("Cannot use the lock file $path: Permission denied: $advice", $reason(0));

echo 'ok';
?>
--EXPECT--
ok
