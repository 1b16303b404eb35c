--TEST--
A ~ range and a jitter give a line a time that stays with its store, and differs between lines and stores
--FILE--
<?php

require __DIR__ . '/command.php';

$start = strtotime('2091-01-01 04:00 UTC');
$lines = fn ($options, $schedule) => implode(array_map(fn ($number) => "# mexti: $options$number\n$schedule true\n", range(1, 8)));
$file = put('app.cron', $lines('name=range', '0 10~40 4 1 1 * 2091') . $lines('jitter=5m name=jitter', '0 0 4 1 1 * 2091')
    . "RANDOM_DELAY=20\n" . $lines('name=delay', '0 0 4 1 1 * 2091') . $lines('jitter=0 name=exact', '0 0 4 1 1 * 2091'));
$delays = function ($store) use ($file, $start) {
    (new Daemon($file, $store))->stop();
    return array_chunk(array_map(fn ($task) => $task['next'] - $start, mexti_json('status', $file, ...$store)['tasks']), 8);
};
$seen = [];
with_each_store(function ($store) use ($delays, &$seen) {
    $seen[] = $first = $delays($store);
    same($first, $delays($store));
    foreach ([[600, 2400], [0, 300], [0, 1200]] as $group => [$low, $high]) {
        array_map(fn ($delay) => between($low, $high, $delay), $first[$group]);
        between(2, 8, count(array_unique($first[$group])));
    }
    same([0.0], array_unique($first[3]));
});
same([true, true, true, false], array_map(fn ($one, $other) => $one !== $other, ...$seen));
like('*range8*04:*These are examples*jitter1*starts up to 300 s late*delay1*starts up to 1200 s late*[0]', mexti('check', $file));

echo 'ok';
?>
--EXPECT--
ok
