--TEST--
A Dashboard checks its arguments, and is collected with its scheduler
--FILE--
<?php

use mexti\Dashboard;
use mexti\Scheduler;

require __DIR__ . '/dashboard.php';

$scheduler = new Scheduler('sqlite::memory:');
foreach (['https://shop.test/mexti', '/mexti?page=', '/a/../b', '/a#b'] as $base) {
    throws(ValueError::class, '*Argument #2 ($base) must be a path, such as /mexti', fn () => new Dashboard($scheduler, $base));
}
same(200, (new Dashboard($scheduler, ' mexti '))->respond('GET', '/mexti')[0]);
throws(TypeError::class, '*Argument #1 ($scheduler) must be of type mexti\Scheduler*', fn () => new Dashboard('sqlite::memory:'));

$dashboard = new Dashboard($scheduler);
$respond = fn () => $dashboard->respond('GET', '/', ['Host' => new stdClass()]);
throws(TypeError::class, '*Argument #3 ($headers) must hold only strings and lists of strings, stdClass given', $respond);
throws(Error::class, '*uncloneable*', fn () => clone $dashboard);
throws(Exception::class, 'Serialization*', fn () => serialize($dashboard));

$scheduler->task('cycle', fn () => $dashboard);
$weak = WeakReference::create($dashboard);
unset($scheduler, $dashboard, $respond);
gc_collect_cycles();
same(null, $weak->get());

echo 'ok';
?>
--EXPECT--
ok
