--TEST--
The overview tells a task that is behind from one that is stuck, and from one that can't be read
--FILE--
<?php

use mexti\Scheduler;

require __DIR__ . '/dashboard.php';

$redis = new RedisServer();
$scheduler = new Scheduler($redis->url);
$worker = worker($redis->url, <<<'PHP'
    $scheduler->task('slow', fn () => pause(60))->task('hog', fn () => fgets(STDIN), fork: false)->task('starved', 'is_object')
    PHP, 1.5);
$page = reader($scheduler);

$scheduler->atMany('slow', array_fill(1, 2, time() - 7200));
eventually(fn () => $scheduler->running('slow'));
$page->open('/')->sees('Behind slow Its oldest entry has been due for 2 h. If it does not catch up', 'troubles');
same(200, $page->open('/healthz')->status);

$scheduler->at('hog', 1, time());
eventually(fn () => $scheduler->running('hog'));
$scheduler->at('starved', 1, time() - 7200);
eventually(fn () => $scheduler->status('starved')['starved']['stuck']);
$page->open('/')->sees("Stuck starved Work has been due for 2 h, and its worker starts nothing. Read the worker's log.*Behind slow", 'troubles');
same([503, "1 task is stalled or stuck\n"], [$page->open('/healthz')->status, $page->html]);

$scheduler->at('damaged', 1, time() + 999);
foreach (explode("\n", trim($redis->cli('KEYS', '*{default:damaged}*'))) as $key) {
    $redis->cli('SET', $key, 'foreign');
}
same(200, $page->open('/')->sees('Unreadable damaged Cannot use the store *: its keys hold other data Stuck starved*Behind slow', 'troubles')->status);
same([503, "The store can't be used\n"], [$page->open('/healthz')->status, $page->html]);
$worker->kill();

echo 'ok';
?>
--EXPECT--
ok
