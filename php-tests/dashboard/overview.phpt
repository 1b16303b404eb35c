--TEST--
The overview says what is wrong, with the troubled tasks first
--FILE--
<?php

use mexti\Timer;

require __DIR__ . '/dashboard.php';

$scheduler = frozen();
$page = reader($scheduler)->open('/')->sees('There are no tasks yet');
$scheduler->onFinish(fn () => null);
$scheduler->cron('backup', '0 3 * * *', fn () => null, 'Europe/Berlin');
$scheduler->cron('report', '5 12 * * *', fn () => throw new LogicException('No paper'));
$scheduler->task('mail', fn ($run) => $run->id === 'good' || throw new LogicException('No route'), [60]);
Timer::advance(0);
$page->reload()->sees('All is well 3 tasks', 'verdict');
$page->sees('backup Waiting 0 3 * * * Europe/Berlin in 14 h mail Idle 0 report Waiting 5 12 * * * in 5 min', 'tasks');

$scheduler->at('mail', 'bad', Timer::now());
Timer::advance(1);
$page->reload()->sees('1 task needs attention')->sees('Run failed mail Its last run failed. Uncaught *No route', 'troubles');
Timer::advance(300);
$page->reload()->sees('2 tasks need attention')->sees('mail Failing*failed 0 1 report Failing*backup Waiting', 'tasks');
$scheduler->at('mail', 'good', Timer::now());
Timer::advance(1);
$page->reload()->sees('Failing report*No paper*Failed entries mail 1 entry has no attempt left.*No route', 'troubles');
$scheduler->cancel('mail', 'bad');
$scheduler->pause('report');
$page->reload()->sees('All is well 3 tasks · 1 paused task');
same([200, "ok\n"], [$page->open('/healthz')->status, $page->html]);

$scheduler->at('typo', 1, Timer::now() + 10);
$page->open('/')->sees('No worker typo No worker is alive to run it when its time comes. Start a worker', 'troubles');
same(200, $page->open('/healthz')->status);
Timer::advance(190);
$page->open('/')->sees('Stalled typo Work has been due for 3 min, and no worker is alive.', 'troubles');
same([503, "1 task is stalled or stuck\n"], [$page->open('/healthz')->status, $page->html]);

same('Tasks Task State Schedule Next run Last run Waiting Failed typo Stalled 3 min late 1', $page->open('/?filter=+TYP%09')->text('tasks'));
$page->open('/?filter=nothing')->sees('No task has that in its name.');

date_default_timezone_set('Asia/Kolkata');
$page->open('/task?task=backup')->sees('Next run 2027-01-02 07:30:00 (in 13 h)')->sees('Times are in Asia/Kolkata.');
like('*<time datetime="2027-01-02T07:30:00+05:30" title="2027-01-02 07:30:00 Asia/Kolkata">*', $page->html);

echo 'ok';
?>
--EXPECT--
ok
