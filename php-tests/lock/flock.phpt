--TEST--
A file lock excludes, and is excluded by, PHP's flock() and flock(1)
--FILE--
<?php

use mexti\Lock;

require __DIR__ . '/../support/bootstrap.php';

$lock = Lock::file($path = scratch('shared'));
$tool = new Script(['flock', '--no-fork', $path, 'sh', '-c', 'echo held; read line']);
same(['held', false], [$tool->line(), $lock->acquire()]);
same(['host' => gethostname(), 'pid' => $tool->pid, 'since' => null], $lock->holder());
same([null, 0, true], [$tool->tell(), $tool->wait(), $lock->acquire()]);

$file = fopen($path, 'r');
same([false, false], [flock($file, LOCK_EX | LOCK_NB), flock($file, LOCK_SH | LOCK_NB)]);
same('[1]', (new Script(['flock', '-n', $path, 'true']))->result());
$lock->release();
foreach ([LOCK_SH, LOCK_EX] as $kind) {
    same([true, false], [flock($file, $kind | LOCK_NB), $lock->acquire()]);
}
// The record of the last holder is not taken for this one's.
same(null, $lock->holder()['since']);
same(true, file_exists($path));

echo 'ok';
?>
--EXPECT--
ok
