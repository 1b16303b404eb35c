--TEST--
The commands that only read take a missing store as empty, and make no file
--FILE--
<?php

require __DIR__ . '/command.php';

mkdir(scratch('stores'));
putenv('MEXTI_STORE=' . $store = 'sqlite:' . scratch('stores/app.db'));
[$crontab, $app] = [put('app.cron', named_lines(['job' => 'true'])), app('$s->task("job", "time")', store: $store)];
foreach ([$crontab, $app] as $file) {
    like("TASK*\njob   no worker  *No worker is alive.\n[0]", mexti('status', $file, '--strict'));
    same("No run has ended yet.\n[0]", mexti('history', $file, 'job'));
    same("No run is under way.\n[0]", mexti('ps', $file));
    like('*1 task*[0]', mexti('check', $file));
    like('mexti: There is no task "jbo"*[1]', mexti('pause', $file, 'jbo'));
}
same("job has no waiting entries.\n[0]", mexti('entries', $app, 'job'));
same([], glob(scratch('stores/*')));

echo 'ok';
?>
--EXPECT--
ok
