--TEST--
Each of 1,000 lines that are due together runs once
--FILE--
<?php

require __DIR__ . '/command.php';

with_each_store(function ($store) {
    @unlink(scratch('runs'));
    $lines = fn ($schedule) => implode(array_map(fn ($number) => "$schedule echo $number >>\$SCRATCH/runs\n", range(1, 1000)));
    // The slower the machine is, the later they are due.
    $reading = timed(fn () => mexti('check', put('app.cron', $lines(SELDOM))));
    $due = time() + 3 + (int) (4 * $reading);
    $file = put('app.cron', $lines(gmdate('s i H * * * *', $due)));
    $daemon = new Daemon($file, $store);
    time() < $due || fail('the daemon took too long to start');
    eventually(fn () => substr_count($daemon->log(), '"completed"') === 1000, 120);
    $daemon->stop();
    $runs = array_map('intval', file(scratch('runs')));
    sort($runs);
    same(range(1, 1000), $runs);
    $totals = array_column(mexti_json('status', $file, '--strict', ...$store)['tasks'], 'totals');
    same(array_fill(0, 1000, ['Completed' => 1, 'Skipped' => 0, 'Failed' => 0, 'TimedOut' => 0]), $totals);
});

echo 'ok';
?>
--EXPECT--
ok
