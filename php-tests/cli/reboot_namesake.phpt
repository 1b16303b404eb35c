--TEST--
An @reboot line that is named like another task leaves that task's entries and schedule alone
--FILE--
<?php

require __DIR__ . '/command.php';

with_each_store(function ($store) {
    $scheduler = new mexti\Scheduler($store[1]);
    $scheduler->atMany('order', [1 => 0, 2 => 4000000000]);
    (new Daemon(put('app.cron', named_lines(['report' => 'true'])), $store))->stop();
    $before = array_map(fn ($task) => [$task['waiting'], $task['next']], $scheduler->status());

    $daemon = new Daemon(put('app.cron', "# mexti: name=order\n@reboot true\n# mexti: name=report\n@reboot true\n"), $store);
    $daemon->await(2, event: 'completed');
    $daemon->stop();
    same($before, array_map(fn ($task) => [$task['waiting'], $task['next']], $scheduler->status()));
    same([2, 2, true], [$before['order'][0], count($scheduler->history()), $scheduler->trigger('report')]);
});

echo 'ok';
?>
--EXPECT--
ok
