--TEST--
A reused child serves large, repeating and retried entries, and a hook that fails costs an attempt
--FILE--
<?php

use mexti\GiveUp;
use mexti\Job;
use mexti\RetryAfter;
use mexti\Run;
use mexti\Scheduler;

require __DIR__ . '/reuse.php';

$store = 'sqlite:' . scratch('db');
$payloads = array_fill(100, 70, str_repeat('x', 65_000)) + [170 => str_repeat('y', 1 << 20)];
$results = results_of($store, $payloads, fn (Run $run) => print md5($run->payload));
same(array_map('md5', array_values($payloads)), array_column($results, 'output'));

[$scheduler, $zones] = [new Scheduler($store), []];
$scheduler->task('b', function (Run $run) {
    note("$run->id $run->attempt {$run->due->format('e')}");
    match ([$run->id, $run->attempt]) {
        ['later', 1] => throw new RetryAfter(0),
        ['never', 1] => throw new GiveUp(),
        default => null,
    };
}, [3600], reuse: 10)->onFinish(function (Run $run) use (&$zones) {
    $zones[$run->id] = $run->due->format('e');
});
$scheduler->atMany('b', ['later' => 1, 'never' => 2]);
$scheduler->repeat('b', 'monthly', new DateInterval('P1M'), new DateTimeImmutable('now', new DateTimeZone('Asia/Tokyo')));
$scheduler->start();
work_until(fn () => total($scheduler, 'b') === 2 && counts($scheduler, 'b') === [1, 0, 1]);
finish($scheduler);
$notes = notes();
sort($notes);
same([['later 1 UTC', 'later 2 UTC', 'monthly 1 Asia/Tokyo', 'never 1 UTC'], 'Asia/Tokyo'], [$notes, $zones['monthly']]);

Job::onFork(fn () => throw new LogicException('no database'));
like('Uncaught LogicException: no database *', results_of($store, [100 => null], fn () => null)[100]->reason);

echo 'ok';
?>
--EXPECT--
ok
