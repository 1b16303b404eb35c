--TEST--
What the manual says to those who come from Workerman and Swoole is so
--FILE--
<?php

use mexti\Timer;

require __DIR__ . '/../support/bootstrap.php';

Timer::freeze(new DateTime('2027-01-01'));
throws(TypeError::class, '*', fn () => Timer::add(1, 'time', null, false));
throws(Error::class, 'Unknown named parameter $persistent', fn () => Timer::add(1, 'time', persistent: true));
Timer::add(1, 'time');
$id = Timer::add(interval: 1, func: 'time', argv: [], persist: true);
same([4, 3], [Timer::advance(3), Timer::info($id)['exec_count']]);

Timer::reset($id, (int) Timer::now() + 60);
between(20, 22, Timer::info($id)['exec_msec'] / 86_400_000);

$info = 'not called';
Timer::tick(1, function ($id) use (&$info) {
    Timer::clear($id);
    $info = Timer::info($id);
});
$round = Timer::stats()['round'];
Timer::dispatch();
same($round + 1, Timer::stats()['round']);
Timer::advance(1);
same(null, $info);

echo 'ok';
?>
--EXPECT--
ok
