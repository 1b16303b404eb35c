--TEST--
A forked child has locks of its own on the file, so what it sets outlives its parent
--SKIPIF--
<?php extension_loaded('pcntl') || die('skip needs pcntl');
--FILE--
<?php

use mexti\Scheduler;

require __DIR__ . '/../support/scheduler.php';

$store = 'sqlite:' . scratch('tasks.db');
$parent = process($store, <<<'PHP'
    $scheduler->at('a', 'parent', 1);
    if (pcntl_fork() === 0) {
        $scheduler->at('a', 'before', 1);
        echo "set\n";
        fgets(STDIN);
        $scheduler->at('a', 'after', 1);
        echo "set\n";
        posix_kill(getmypid(), SIGKILL);
    }
    eventually(fn () => $scheduler->dueAt('a', 'before'));
    PHP);
// On closing, the parent deletes the log unless it sees that the child is using it.
same(['set', 0], [$parent->line(), $parent->wait()]);
$parent->tell();
same('set', $parent->line());
same([3, 0, 0], counts(new Scheduler($store), 'a'));

same('*it is in the memory of the parent process 1[0]', '*' . strstr(process('sqlite::memory:', <<<'PHP'
    $scheduler->at('a', 1, 1);
    pcntl_fork() || exit(throws(mexti\StoreException::class, '*', fn () => $scheduler->at('a', 2, 1))->getMessage());
    pcntl_wait($status);
    echo ' ', counts($scheduler, 'a')[0];
    PHP)->result(), 'it is'));

echo 'ok';
?>
--EXPECT--
ok
