--TEST--
messenger:consume handles a long message once, wakes, and fails a message that keeps killing it
--FILE--
<?php

require __DIR__ . '/Application.php';

$redis = new RedisServer();
$app = new Application('symfony', ['MEXTI_STORE' => $redis->url]);
$settings = 'mexti: {lease: 1.5}' . "\n";
$app->configure($settings . 'framework: {messenger: {transports: {async: {options: {max_crashes: 2}, retry_strategy: {delay: 10}}}}}');
$app->command('messenger:setup-transports');
$scheduler = new mexti\Scheduler($redis->url);
// Longer than take_notes() waits, so a worker that slept would fail the test.
$start = fn ($limit) => $app->start('messenger:consume', 'urgent', 'async', '--sleep=200', "--limit=$limit");

$workers = [$start(1), $start(1)];
eventually(fn () => ($scheduler->status()['async']['workers'] ?? 0) === 2, 60);
$app->run('$bus->dispatch(new Work("long", [\'for ($end = time() + 5; time() < $end;) usleep(1000); note("done");\']));');
same(['long 1', 'done'], take_notes(2));
$app->run('$bus->dispatch(new Work("next"));');
same([0, 0, ['next 1']], [$workers[0]->wait(), $workers[1]->wait(), take_notes()]);

// A retry is no crash.
$app->run(<<<'PHP'
    [$kill, $throw] = ['posix_kill(getmypid(), 9);', 'throw new Exception("Busy");'];
    $bus->dispatch(new Work('poison', [$throw, $throw, $kill, $kill]));
    PHP);
same([128 + SIGKILL, ['poison 1', 'poison 2', 'poison 3']], [$start(9)->wait(), take_notes()]);
same([128 + SIGKILL, ['poison 4']], [$start(9)->wait(), take_notes()]);
same([0, []], [$start(1)->wait(), take_notes()]);
same([[0, 0, 0], [1, 0, 0]], [counts($scheduler, 'async'), counts($scheduler, 'failed')]);
like('*App\Work*2 workers were lost*', $app->command('messenger:failed:show'));

// With no failure transport, mexti keeps it. The DSN of "urgent" names its task, and allows one crash.
$app->configure($settings . 'framework: {messenger: {failure_transport: null}}');
$app->run('$bus->dispatch(new Work("kept", ["posix_kill(getmypid(), 9);"]));');
$scheduler->push('rush', current(iterator_to_array($scheduler->entries('async')))->payload);
$scheduler->clear('async');
same([128 + SIGKILL, 0, ['kept 1']], [$start(1)->wait(), $start(1)->wait(), take_notes()]);
same([0, 0, 1], counts($scheduler, 'rush'));

echo 'ok';
?>
--EXPECT--
ok
