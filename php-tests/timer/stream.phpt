--TEST--
stream() is readable exactly when something is due
--FILE--
<?php

use mexti\Timer;

require __DIR__ . '/../support/bootstrap.php';

$stream = Timer::stream();
same([false, $stream], [is_readable_now($stream), Timer::stream()]);
$id = Timer::after(0, 'time');
same([true, true], [is_readable_now($stream), is_readable_now($stream)]);
Timer::reset($id, 60_000);
same(false, is_readable_now($stream, 0.05));
Timer::reset($id, new DateTime('+20 msec'));
same([true, 1, false], [is_readable_now($stream, 20), Timer::dispatch(), is_readable_now($stream)]);

$id = Timer::after(1, 'time');
same([true, true, false], [is_readable_now($stream, 20), Timer::clear($id), is_readable_now($stream)]);

Timer::freeze();
Timer::after(1, 'time');
same(false, is_readable_now($stream, 0.05));
Timer::at(0, 'time');
same([true, 2, false], [is_readable_now($stream), Timer::advance(1), is_readable_now($stream)]);
Timer::unfreeze();

// Closing it breaks nothing, not even when its number goes to another file.
fclose($stream);
$file = fopen(__FILE__, 'r');
Timer::after(1, 'time');
Timer::loop();
Timer::after(1, 'time');
same([true, 1, '<?php'], [is_readable_now(Timer::stream(), 20), Timer::dispatch(), fread($file, 5)]);

echo 'ok';
?>
--EXPECT--
ok
