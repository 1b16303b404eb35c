--TEST--
The example for `make dashboard` has tasks that run and tasks that fail
--FILE--
<?php

require __DIR__ . '/dashboard.php';

$daemon = new Server(['run', __DIR__ . '/../../examples/dashboard.php'], ['TMPDIR' => scratch('')]);
$page = $daemon->reader()->sees('mexti shop');
foreach (['take-orders', 'import-rates'] as $task) {
    $page->open("/trigger?task=$task", 'POST');
}
eventually(fn () => str_contains($page->open('/')->text('tasks'), 'import-rates Failing') || usleep(100_000));
eventually(fn () => str_contains($page->open('/task?task=call-webhook')->html, 'order-') || usleep(100_000));

// The export may be under way, and takes 40 seconds.
$daemon->process->signal(SIGTERM);
pause(0.3);
$daemon->stop();

echo 'ok';
?>
--EXPECT--
ok
