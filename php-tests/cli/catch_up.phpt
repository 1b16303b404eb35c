--TEST--
A line misses what passed in downtime, unless it is told to catch up
--FILE--
<?php

require __DIR__ . '/command.php';

$line = (gmdate('i') + 30) % 60 . ' * * * * true';
$file = put('app.cron', "# mexti: name=all catch-up=all\n$line\n# mexti: name=latest catch-up=latest\n$line\n# mexti: name=plain\n$line");

(new Daemon($file, wrapper: three_hours_ago()))->stop();

$daemon = new Daemon($file);
$daemon->await(4, event: 'completed');
pause(0.2);
$daemon->stop();
$dues = fn ($task) => array_map('strtotime', array_column($daemon->events(task: $task, event: 'started'), 'due'));
[$last] = $dues('latest');
between(time() - 1900, time() - 1700, $last);
same([[$last - 7200, $last - 3600, $last], [$last], []], array_map($dues, ['all', 'latest', 'plain']));

echo 'ok';
?>
--EXPECT--
ok
