--TEST--
Captured output keeps its start and its end, and never waits for the parent
--FILE--
<?php

use mexti\{Command, Job, Timer};

require __DIR__ . '/../support/bootstrap.php';

$output = fn ($task) => (new Job($task, capture: true))->run()->output;
same("a\0\xffb", $output(fn () => [print("a\0\xff"), fwrite(STDERR, 'b')]));
same(null, (new Job('time'))->run()->output);

[$start, $end] = [random_bytes(32768), random_bytes(32768)];
same($start . $end, $output(fn () => print($start . $end)));
same("$start\n[... 3 bytes left out ...]\n$end", $output(fn () => print("{$start}abc$end")));

// A gigabyte, while no driver runs. The command notes the memory of its keeper.
$memory = scratch('memory');
$line = "grep VmHWM /proc/\$PPID/status > $memory.new; head -c " . many(1 << 30) . " /dev/zero; printf end;"
    . " grep VmHWM /proc/\$PPID/status >> $memory.new; mv $memory.new $memory";
(new Job(new Command($line), capture: true))->onFinish(function ($result) use (&$captured) {
    $captured = $result->output;
})->start();
eventually(fn () => file_exists($memory), 120);
Timer::loop();
like('*[... ' . many(1 << 30) + 3 - 65536 . " bytes left out ...]\n*end", str_replace("\0", '', $captured));
[$before, $after] = array_map(fn ($line) => (int) substr($line, 6), file($memory));
between(0, 8192, $after - $before);

// Nor for a parent that is dead.
$done = scratch('done');
same('[0]', Script::start("(new Job(new mexti\Command('sleep 0.2; head -c 9000000 /dev/zero && touch $done'), capture: true))->start();")->result());
eventually(fn () => file_exists($done));

echo 'ok';
?>
--EXPECT--
ok
