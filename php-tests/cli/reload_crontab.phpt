--TEST--
SIGHUP takes up a new crontab at once, while a running job goes on under its lease
--FILE--
<?php

require __DIR__ . '/command.php';

require __DIR__ . '/../support/RedisServer.php';

$redis = new RedisServer();
foreach ([[], ['--store', $redis->url]] as $options) {
    @unlink(scratch('go'));
    $start = "# mexti: name=start\n@reboot true\n";
    $file = put('app.cron', $start . named_lines(['slow' => held('echo old'), 'gone' => 'true']));
    $daemon = new Daemon($file, $options);
    $daemon->trigger('slow');
    $daemon->await(task: 'slow');

    put('app.cron', $start . named_lines(['slow' => 'echo new', 'added' => 'echo added']));
    $daemon->reload();
    $daemon->worker(2);
    $daemon->trigger('slow');
    same("added\n", $daemon->run('added')['output']);
    same(1, count($daemon->events(task: 'slow')));

    let_go();
    between(0, 5, timed(fn () => $daemon->await(2, task: 'slow', event: 'completed')));
    same(["new\n", "old\n"], array_column(mexti_json('history', $file, 'slow', ...$options), 'output'));
    eventually(fn () => !is_running($daemon->worker()));
    same(['gone'], mexti_json('status', $file, ...$options)['notInFile']);
    $daemon->stop();
    same(1, count($daemon->events(task: 'start', event: 'started')));
}

echo 'ok';
?>
--EXPECT--
ok
