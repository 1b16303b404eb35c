--TEST--
queue:work runs a long job once, gets a killed worker's job back, wakes, times out and restarts
--FILE--
<?php

require __DIR__ . '/Application.php';

$redis = new RedisServer();
$app = new Application('laravel', ['QUEUE_CONNECTION' => 'mexti', 'MEXTI_STORE' => $redis->url, 'MEXTI_LEASE' => '2']);
$scheduler = new mexti\Scheduler($redis->url);
$app->command('migrate', '--force');
// Longer than take_notes() waits, so a worker that slept would fail the test.
$start = fn (...$options) => $app->start('queue:work', '--queue=high,default', '--sleep=200', ...$options);
$haveWorkers = fn ($count) => eventually(fn () => ($scheduler->status()['default']['workers'] ?? 0) === $count, 60);

$workers = [$start(), $start()];
$haveWorkers(2);
$app->run('Work::dispatch("long", [\'for ($end = time() + 7; time() < $end;) usleep(1000); note("done");\'], tries: 3);');
same(['long 1', 'done'], take_notes(2));

$app->run('Work::dispatch("killed", [\'note(getmypid()); sleep(100);\'], tries: 3)->onQueue("high");');
[, $pid] = take_notes(2);
[$killed, $survivor] = $workers[0]->pid === $pid ? $workers : array_reverse($workers);
$killed->kill();
// One lease, and time for a busy machine.
between(0, 2 + 3, timed(fn () => same(['killed 2'], take_notes(1))));
stop_worker($survivor);
same([1, []], [total($scheduler, 'default'), runs_of($redis->url, 'default')]);

// With a lease that the test could not wait for.
$app->environment['MEXTI_LEASE'] = '600';
$app->run('Work::dispatch("slow", ["sleep(100);", "sleep(100);"], tries: 2, timeout: 1)->onQueue("slow");');
foreach ([['slow 1'], ['slow 2', 'slow failed']] as $expected) {
    same(128 + SIGKILL, $app->start('queue:work', '--queue=slow')->wait());
    same($expected, take_notes());
}
same([0, 0, 0], counts($scheduler, 'slow'));
same('Failed App\Work timed out', runs_of($redis->url, 'slow')[0]);
like('*slow*App\Work*', $app->command('queue:failed'));

$worker = $app->start('queue:work', '--sleep=1');
$app->run('Work::dispatch("before");');
same(['before 1'], take_notes(1));
$app->command('queue:restart');
same(0, $worker->wait());

echo 'ok';
?>
--EXPECT--
ok
