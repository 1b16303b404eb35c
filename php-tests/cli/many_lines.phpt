--TEST--
Each of 1,000 lines that are due together runs once
--FILE--
<?php

require __DIR__ . '/command.php';

with_each_store(function ($store) {
    @unlink(scratch('runs'));
    $once = gmdate('s i H j n * Y', time() + 4);
    $file = put('app.cron', implode(array_map(fn ($number) => "$once echo $number >>\$SCRATCH/runs\n", range(1, 1000))));
    $daemon = new Daemon($file, $store);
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
