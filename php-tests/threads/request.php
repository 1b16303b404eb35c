<?php

/** One request, while other threads run the same. It adds one to a counter under each lock, and prints a dot. */

use mexti\Lock;
use mexti\Timer;

require __DIR__ . '/../support/bootstrap.php';

$folder = getenv('FOLDER');
same([0, null], [Timer::stats()['num'], Timer::nextDelay()]);

$keys = array_map(fn () => mt_rand(), range(1, 2000));
$heaps = [heap_of(...Node::all(...$keys)), heap_of(...array_map(fn ($key) => new mexti\KeyNode($key), $keys))];
$heaps[0]->top()->payload = $heaps[0];
gc_collect_cycles();
sort($keys);
same([$keys, $keys], array_map('drain', $heaps));

foreach (['file' => Lock::file("$folder/lock"), 'redis' => Lock::redis(getenv('REDIS_URL'), 'a')] as $name => $lock) {
    Timer::after(mt_rand(0, 3), fn () => same(true, $lock->run(function () use ($folder, $name) {
        $count = (int) @file_get_contents("$folder/$name");
        usleep(500);
        file_put_contents("$folder/$name", $count + 1);
    }, wait: 60)));
}
Timer::loop();

// Neither a frozen clock, nor a timer or a lock that is left, may reach another thread or the next request.
Timer::freeze(new DateTime('2001-01-01 UTC'));
Timer::tick(1000, 'abs');
same([60, 978307260.0], [Timer::advance(60), Timer::now()]);
same(true, Lock::file("$folder/last")->acquire(60));
echo '.';
