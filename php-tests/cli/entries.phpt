--TEST--
entries lists what waits and what has failed, and retry and cancel take one entry
--FILE--
<?php

require __DIR__ . '/command.php';

with_each_store(function ($options) {
    $handler = 'fn () => file_exists(getenv("SCRATCH") . "/go") || throw new Exception("no\e")';
    $file = app("\$s->task('order', $handler, [9999])->task('once', $handler, [])->cron('report', '" . SELDOM . "', 'time')", store: $options[1]);
    $scheduler = new mexti\Scheduler($options[1]);
    same("order has no waiting entries.\n[0]", mexti('entries', $file, 'order'));

    $payload = ['list' => [1, 2.5, null, true], 7 => "\e"];
    $scheduler->at('order', "a\nb", 4000000000, $payload);
    $scheduler->atMany('order', array_fill(1, 600, 4000000060));
    $scheduler->repeat('order', 'monthly', new DateInterval('P1M'), 3999999999);
    same(<<<'END'
        2096-10-02 07:06:39  "monthly"  every P1M
        2096-10-02 07:06:40  "a\nb"
            {"list":[1,2.5,null,true],"7":"\u001b"}
        There are more, which a higher --limit shows.
        [0]
        END, mexti('entries', $file, 'order', '--limit', '2'));
    $all = mexti_json('entries', $file, 'order', '--limit', '1000');
    same([602, $payload], [count(array_unique(array_column($all, 'id'))), $all[1]['payload']]);
    same(20, count(mexti_json('entries', $file, 'order')));

    same("Cancelled the entry \"monthly\" of order.\n[0]", mexti('cancel', $file, 'order', 'monthly'));
    foreach (['cancel', 'retry'] as $action) {
        same("mexti: There is no entry \"monthly\" of order\n[1]", mexti($action, $file, 'order', 'monthly'));
        like('mexti: report is a cron task*[1]', mexti($action, $file, 'report', '1'));
    }
    like('error: *an id has at most 255 bytes*[2]', mexti('cancel', $file, 'order', str_repeat('a', 256)));

    $scheduler->at('order', 'late', 60);
    $scheduler->atMany('once', ['one' => 60, 'two' => 120]);
    $daemon = new Daemon($file);
    eventually(fn () => count(mexti_json('entries', $file, 'once', '--state', 'Failed')) === 2 && $scheduler->entry('order', 'late')->failures);
    like("1970-01-01 00:01:00  \"late\"  1 failure  next attempt 20*\n    Uncaught Exception: no\\x1b*", mexti('entries', $file, 'order'));
    $entry = $scheduler->entry('once', 'one');
    same(
        ['task' => 'once', 'id' => 'one', 'payload' => null, 'state' => 'Failed', 'due' => 60.0, 'nextAttempt' => null, 'failures' => 1, 'lastError' => str_replace(scratch(''), '', $entry->lastError), 'every' => null],
        mexti_json('entries', $file, 'once', '--state', 'failed')[0]
    );
    let_go();
    same("The entry \"late\" of order is due now.\n[0]", mexti('retry', $file, 'order', 'late'));
    mexti('retry', $file, 'once', 'two');
    $daemon->await(2, event: 'completed');
    $daemon->stop();
    same(['one'], array_column(mexti_json('entries', $file, 'once', '--state', 'failed'), 'id'));
});

echo 'ok';
?>
--EXPECT--
ok
