--TEST--
The server shows a crontab as the command does, and none of its variables
--FILE--
<?php

require __DIR__ . '/dashboard.php';

$lines = "TOKEN=s3cret\n# mexti: name=sync\n0 0 1 1 * echo \"no luck\"; test -z \"\$TOKEN\"\n# mexti: name=warm\n@reboot true\n";
$file = put_file('app.cron', "$lines# mexti: name=old\n0 0 1 1 * true\n");
$options = [$file, '--store', 'sqlite:' . scratch('cron.db')];
$zone = ['TZ' => 'Asia/Tokyo'];

$page = ($server = new Server(['serve', ...$options], $zone))->reader();
$page->sees('sync No worker 0 0 1 1 * in * warm At start @reboot', 'tasks')->sees('Times are in Asia/Tokyo');
$page->click('sync')->click('Trigger…')->click('Run it now')->sees('Nothing was triggered: no worker has defined this cron task.');

$daemon = new Server(['run', ...$options], $zone);
$page->click('Trigger…')->click('Run it now');
eventually(fn () => str_contains($page->open('/')->html, 'Failing'));
$page->click('The command exited with status 1')->sees('no luck', 'output');
same(0, $daemon->stop());
$page->open('/trigger?task=old', 'POST');
same(503, $server->get('/healthz')[0]);

put_file('app.cron', $lines);
$page = ($server = new Server(['serve', ...$options], $zone))->reader()->sees('warm At start*old Not in the file', 'tasks');
same(200, $server->get('/healthz')[0]);
same([], preg_grep('/s3cret|TOKEN/', $page->crawl()));

$status = (new Script([...Server::COMMAND, 'status', ...$options, '--format', 'prometheus'], $zone))->result();
[$shared, $histograms] = explode('# HELP mexti_task_run_duration_seconds', $server->get('/metrics')[2]);
same($status, "{$shared}[0]");
like('*mexti_task_run_duration_seconds_count{task="sync"} 1*', $histograms);

echo 'ok';
?>
--EXPECT--
ok
