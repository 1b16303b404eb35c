--TEST--
mexti run starts and reloads a crontab on a server at maxmemory
--FILE--
<?php

require __DIR__ . '/../support/scheduler.php';

$redis = new RedisServer('--maxmemory', 1);
$write = fn ($word) => file_put_contents(scratch('crontab'), sprintf(
    "@reboot touch %s\n* * * * * * * touch %s\n",
    scratch("booted-$word"),
    scratch($word)
));
$write('first');
$run = new Script([PHP_BINARY, __DIR__ . '/../../bin/mexti', 'run', scratch('crontab'), '--store', $redis->url]);
eventually(fn () => is_file(scratch('first')) && is_file(scratch('booted-first')));
$write('second');
$run->signal(1);
eventually(fn () => is_file(scratch('second')));
$run->signal(SIGTERM);
like('*[0]', $log = $run->result());
same(false, str_contains($log, 'OOM'));

echo 'ok';
?>
--EXPECT--
ok
