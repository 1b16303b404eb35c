--TEST--
A worker moves on to a store that was made anew, and one that was moved into place is refused until all have closed the old
--FILE--
<?php

use mexti\Scheduler;
use mexti\StoreException;

require __DIR__ . '/../support/scheduler.php';

$store = 'sqlite:' . ($path = scratch('tasks.db'));
$worker = worker($store, '$scheduler->task("a", fn () => note(1))', 1);
pause(0.1);
$worker->signal(SIGSTOP);
array_map('unlink', glob("$path*"));
($scheduler = new Scheduler($store))->at('a', 1, 0);
$worker->signal(SIGCONT);
eventually(fn () => total($scheduler, 'a') === 1);
$worker->kill();

$many = fn ($count) => array_fill_keys(range(1, $count), 4e9);
foreach (['notices' => true, 'only closes' => false] as $GLOBALS['whereabouts'] => $notices) {
    (new Scheduler('sqlite:' . scratch('backup.db')))->atMany('restored', $many(300));
    $scheduler->atMany('old', $many(900));
    rename(scratch('backup.db'), $path);
    $before = md5_file($path);

    $refusal = "Cannot use the store $store: its file was replaced while it was in use; stop every process*";
    like("*$refusal", process($store, '$scheduler->at("b", 1, 1);')->result());
    throws(StoreException::class, $refusal, fn () => (new Scheduler($store))->status());
    $notices && throws(StoreException::class, $refusal, fn () => $scheduler->at('b', 1, 1));
    $scheduler = null;
    same($before, md5_file($path));

    $scheduler = new Scheduler($store);
    same(['restored' => 300], array_map(fn ($task) => $task['waiting'], $scheduler->status()));
    same('ok', exec("sqlite3 $path 'PRAGMA integrity_check'"));
}

echo 'ok';
?>
--EXPECT--
ok
