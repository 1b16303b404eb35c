--TEST--
Many reloads lose no occurrence and double none
--FILE--
<?php

require __DIR__ . '/command.php';

$code = fn ($version) => "function version() { return $version; } \$s->cron('tick', '* * * * * *', function () { echo version(); usleep(300000); }, catchUp: CatchUp::None)";
$daemon = new Daemon(app($code(0)));
for ([$version, $end] = [1, clock() + 4]; clock() < $end; $version++) {
    app($code($version));
    $daemon->reload();
    // Some come while the last one is still loading.
    pause($version % 3 * 0.1);
}
$daemon->await(event: 'completed', output: (string) ($version - 1));
$daemon->stop();

$started = $daemon->events(event: 'started');
$times = array_map('strtotime', array_column([...$started, ...$daemon->events(event: 'skipped')], 'due'));
sort($times);
same(range($times[0], end($times)), $times);
between(4, INF, count($times));
same([count($started), []], [count($daemon->events(event: 'completed')), $daemon->events(level: 'error')]);

echo 'ok';
?>
--EXPECT--
ok
