--TEST--
An entry that can't be decoded fails alone, with no retry, and makes no object
--FILE--
<?php

use mexti\Run;
use mexti\Scheduler;

require __DIR__ . '/../support/scheduler.php';

on_each_store(function ($store, $redis) {
    $scheduler = new Scheduler($store);
    $damage = ['', 'O:8:"stdClass":0:{}', "l\x05n", 'nn', "m\x02i\x02ni\x02n", "m\x01l\x01nn", str_repeat("l\x01", 600) . 'n', "s\xff\xff\xff\xff\x7f"];
    $scheduler->atMany('a', array_fill(0, count($damage) + 2, [1, 'good']));
    foreach ($damage as $id => $bytes) {
        $redis?->cli('HSET', 'mexti:scheduler:{default:a}:entries', ":$id", $id ? str_repeat("\x01", 21) . $bytes : 'short');
        $literal = fn ($bytes) => sprintf(str_starts_with($store, 'pgsql:') ? "'\\x%s'" : "x'%s'", bin2hex($bytes));
        $redis || sql_in($store, "UPDATE mexti_entries SET payload = {$literal($bytes)} WHERE id = {$literal(":$id")}");
    }
    $scheduler->task('a', fn (Run $run) => note($run->payload), fork: false)->onFinish(fn () => null)->start();
    work_until(fn () => counts($scheduler, 'a') === [0, 0, count($damage)]);
    same(['good', 'good'], notes());
    same(["The entry is damaged: its payload can't be read"], array_unique(array_column($scheduler->history(), 'reason')));
    finish($scheduler);
});

echo 'ok';
?>
--EXPECT--
ok
