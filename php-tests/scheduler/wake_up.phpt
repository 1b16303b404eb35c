--TEST--
A new earliest entry wakes an idle worker, under each driver
--FILE--
<?php

use mexti\Scheduler;

require __DIR__ . '/../support/scheduler.php';
require __DIR__ . '/../support/drivers.php';

on_each_store(function ($store) {
    foreach (driver_names() as $name) {
        $scheduler = new Scheduler($store, lease: 300);
        $scheduler->at($name, 'far', 2e9);
        $scheduler->task($name, fn () => null)->onFinish(fn () => $scheduler->stop())->start();
        $client = process($store, "usleep(150_000); \$scheduler->at('$name', 1, microtime(true) + 0.05);");
        between(0.2, 20, timed(driver($name)));
        same([1, '[0]'], [total($scheduler, $name), $client->result()]);
    }
});

echo 'ok';
?>
--EXPECT--
ok
