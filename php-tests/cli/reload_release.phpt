--TEST--
A reload follows a symbolic link that a deploy has switched, and keeps the store
--FILE--
<?php

require __DIR__ . '/command.php';

foreach (['one', 'two'] as $release) {
    mkdir(scratch($release));
    put("$release/app.cron", named_lines(['job' => "echo $release"]));
}
symlink('one', scratch('current'));
$daemon = new Daemon('app.cron', wrapper: ['sh', '-c', 'cd "$SCRATCH/current" && exec "$@"', 'sh']);
$file = scratch('one/../current/app.cron');
mexti('trigger', $file, 'job');
$daemon->await(output: "one\n");

unlink(scratch('current'));
symlink('two', scratch('current'));
$daemon->reload();
eventually(fn () => !is_running($daemon->worker()));
mexti('trigger', $file, 'job');
$daemon->await(output: "two\n");
$daemon->stop();
same(["two\n", "one\n"], array_column(mexti_json('history', $file), 'output'));

echo 'ok';
?>
--EXPECT--
ok
