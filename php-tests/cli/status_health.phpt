--TEST--
status exits with 1 when work is overdue and no worker is alive, and only then
--FILE--
<?php

require __DIR__ . '/command.php';

$file = put('app.cron', named_lines(['job' => 'true', 'old' => 'true']));
like("mexti: This user has not run app.cron yet: there is no state/mexti/app.cron-*.db\n*[1]", mexti('status', $file));
(new Daemon($file))->stop();
like('*[0]', mexti('status', $file));
same(0700, fileperms(scratch('state/mexti')) & 0777);
like('mexti: This user has not run other.cron yet*', mexti('status', put('other.cron', file_get_contents($file))));

same("Triggered old. No worker is alive, so it waits for one.\n[0]", mexti('trigger', $file, 'old'));
like("TASK*\nmexti: Work is overdue, and no worker is alive to do it: old\n[1]", mexti('status', $file));
like('{"healthy":false,*[1]', mexti('status', $file, '--format', 'json'));
mexti('pause', $file, 'old');
like('*[0]', mexti('status', $file));
mexti('resume', $file, 'old');
like('*[1]', mexti('status', $file));
put('app.cron', named_lines(['job' => 'true']));
like("*not in the file (mexti forget deletes one):\n  old\n[0]", mexti('status', $file));

// Nobody serves this task, as after a slip in its name.
$file = app('');
(new mexti\Scheduler('sqlite:' . scratch('app.db')))->atMany('oder', [1 => time() - 300, 2 => time() + 300]);
like("*oder  no worker  5m late*oder: 2 waiting (1 due), 0 running, 0 failed\n*to do it: oder\n[1]", mexti('status', $file));

echo 'ok';
?>
--EXPECT--
ok
