--TEST--
The charts and the histograms count each run, when it ends
--FILE--
<?php

use mexti\Timer;

require __DIR__ . '/dashboard.php';

$scheduler = frozen()->onFinish(fn () => null);
$scheduler->task('mail', fn ($run) => $run->id > 1 || throw new Exception(), [], fork: false)->task('idle', fn () => null);
$scheduler->atMany('mail', array_fill(1, 4, Timer::now() - 2));
Timer::advance(7200);
$scheduler->at('mail', 5, Timer::now() - 7);
Timer::advance(1);

$page = reader($scheduler)->open('/task?task=mail');
$page->sees('The last hour*Runs 1 peak 1 13:01 now Failures 0 13:01 now Lateness, on average 7.0 s', 'charts');
$page->click('Day')->sees('Runs 5 peak 4*Failures 1 peak 1*Lateness, on average 3.0 s peak 7.0 s', 'charts');
like('*<title>Fri 12:00: 4</title>*<title>Fri 14:00: 1</title>*', $page->html);
$page->click('Week')->sees('Runs 5 peak 5');
$page->open('/?last=day')->sees('Runs 5 peak 4');
$page->open('/task?task=idle&last=day')->sees('Runs – ');

$lateness = 'mexti_task_run_lateness_seconds';
like(
    "*{$lateness}_bucket{task=\"mail\",le=\"1\"} 0\n{$lateness}_bucket{task=\"mail\",le=\"5\"} 4\n*"
    . "le=\"+Inf\"} 5\n{$lateness}_sum{task=\"mail\"} 15\n{$lateness}_count{task=\"mail\"} 5\n*",
    $page->open('/metrics')->html,
);

Timer::advance(86_400);
$page->open('/task?task=mail&last=day')->sees('Runs – ')->click('Week')->sees('Runs 5 ');
$scheduler->forget('mail');
$scheduler->at('mail', 1, Timer::now() + 10);
$page->reload()->sees('Runs – ');

echo 'ok';
?>
--EXPECT--
ok
