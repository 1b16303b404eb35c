--TEST--
A line runs at its time, and is skipped while it is still running
--FILE--
<?php

require __DIR__ . '/command.php';

$file = put('app.cron', minute_ends_in(4) . "\n# mexti: name=slow\n* * * * * " . held() . "\n# mexti: name=quick\n* * * * * true");
$daemon = new Daemon($file);
$daemon->trigger('slow');
$skipped = $daemon->await(task: 'slow', event: 'skipped');
same(['The previous run is still going', $daemon->await(task: 'quick', event: 'completed')['due']], [$skipped['reason'], $skipped['due']]);
let_go();
$daemon->stop();
same(['started', 'skipped', 'completed'], array_column($daemon->events(task: 'slow'), 'event'));

echo 'ok';
?>
--EXPECT--
ok
