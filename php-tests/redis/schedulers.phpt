--TEST--
Of three schedulers with uneven delays, one killed midway, none repeats or overlaps a run
--FILE--
<?php

require __DIR__ . '/../support/bootstrap.php';
require __DIR__ . '/../support/RedisServer.php';

$redis = new RedisServer();
touch($log = scratch('log'));
$schedulers = array_map(fn ($late) => Script::start(<<<PHP
    \$job = new Job(function () use (&\$second) {
        file_put_contents('$log', "begin \$second $late\\n", FILE_APPEND);
        usleep(mt_rand(0, 400_000));
        file_put_contents('$log', "end \$second $late\\n", FILE_APPEND);
    }, Lock::redis('$redis->url', 'job', 10));
    Timer::cron('* * * * * *', function (\$occurrence) use (\$job, &\$second) {
        usleep($late * 1000);
        \$second = \$occurrence->format('U');
        \$job->start(\$occurrence);
    });
    Timer::loop();
    PHP), [0, 150, 600]);
$lines = fn () => file($log, FILE_IGNORE_NEW_LINES);

eventually(fn () => count($lines()) >= 5, 60);
$schedulers[0]->kill();
$before = count($lines());
eventually(fn () => count($lines()) >= $before + 8, 60);
array_map(fn ($scheduler) => $scheduler->kill(), $schedulers);
eventually(fn () => !$redis->cli('KEYS', '*lease'));

$last = 0;
foreach (array_chunk($lines(), 2) as [$begin, $end]) {
    same(str_replace('begin', 'end', $begin), $end);
    between($last + 1, INF, $last = (int) explode(' ', $begin)[1]);
}

echo 'ok';
?>
--EXPECT--
ok
