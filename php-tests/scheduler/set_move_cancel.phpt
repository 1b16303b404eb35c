--TEST--
An entry is set, replaced, moved and cancelled by its id, and outlives its process
--FILE--
<?php

use mexti\Scheduler;

require __DIR__ . '/../support/scheduler.php';

on_each_client(function ($scheduler, $store) {
    $due = fn ($id) => $scheduler->dueAt('end', $id)?->format('U.u');
    same([null, false, false, []], [$due(5), $scheduler->move('end', 5, 1), $scheduler->cancel('end', 5), $scheduler->status()]);

    same('[137]', process($store, '$scheduler->at("end", 5, 1900000000.25); posix_kill(getmypid(), SIGKILL);')->result());
    same(['1900000000.250000', '1900000000.250000', null], [$due(5), $due('5'), $due('05')]);
    $scheduler->at('end', '5', new DateTime('2031-01-01 01:00:00.000001 +01:00'));
    same('1924992000.000001', $due(5));
    same([true, '7.000000', [1, 0, 0]], [$scheduler->move('end', 5, 7), $due(5), counts($scheduler, 'end')]);
    same(null, (new Scheduler($store, 'other'))->dueAt('end', 5));
    same([true, false, null, [0, 0, 0]], [$scheduler->cancel('end', 5), $scheduler->cancel('end', 5), $due(5), counts($scheduler, 'end')]);

    // None of these is the same as another, or has a meaning to a store.
    $names = ['cron', 'a:b', 'a%3Ab', '{}', '}', "\0", "\xff'\"", '7', str_repeat('n', 255)];
    foreach ($names as $index => $name) {
        $scheduler->at($name, $name, $index);
        $scheduler->at($name, '', $index);
    }
    foreach ($names as $index => $name) {
        same([$index, [2, 0, 0]], [$scheduler->dueAt($name, $name)->getTimestamp(), counts($scheduler, $name)]);
    }
    same(null, (new Scheduler($store, 'default:a'))->dueAt('b', 'a:b'));
});

echo 'ok';
?>
--EXPECT--
ok
