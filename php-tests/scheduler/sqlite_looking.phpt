--TEST--
Calls that only read take a missing store as empty, and leave each file as it is
--FILE--
<?php

use mexti\EntryState;
use mexti\Scheduler;

require __DIR__ . '/../support/scheduler.php';

mkdir($folder = scratch('store'));
$path = "$folder/tasks.db";
$look = function () use ($path) {
    $scheduler = new Scheduler("sqlite:$path");
    return array_map('count', [
        $scheduler->status(),
        $scheduler->history('end-order'),
        iterator_to_array($scheduler->entries('end-order', EntryState::Failed), false),
        array_filter([$scheduler->entry('later', 42), $scheduler->dueAt('later', 42)]),
        $scheduler->running(),
    ]);
};
$files = fn () => array_map(fn ($file) => [$file, md5_file($file), fileowner($file), fileperms($file)], glob("$folder/*"));
$leavesAlone = function ($expected) use ($look, $files) {
    $before = $files();
    same($expected, $look());
    same($before, $files());
};

$leavesAlone([0, 0, 0, 0, 0]);
same([], $files());
touch($path);
$leavesAlone([0, 0, 0, 0, 0]);
exec("sqlite3 $path < " . escapeshellarg(__DIR__ . '/../fixtures/scheduler-v1.sql'));
$leavesAlone([4, 2, 1, 2, 0]);
(new Scheduler("sqlite:$path"))->at('new', 1, 4e9);
$leavesAlone([5, 2, 1, 2, 0]);

// A reader that stays, or is killed, leaves the side files to the store's owner.
if (fileowner($path) === 0) {
    chown($path, 'nobody');
}
($reader = new Scheduler("sqlite:$path"))->status();
clearstatcache();
same(array_fill(0, 3, [fileowner($path), fileperms($path)]), array_map(fn ($file) => [fileowner($file), fileperms($file)], glob("$path*")));

echo 'ok';
?>
--EXPECT--
ok
