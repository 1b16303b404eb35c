--TEST--
The exit waits one timeout for all silent servers, and frees the locks on the others
--FILE--
<?php

require __DIR__ . '/../support/bootstrap.php';
require __DIR__ . '/../support/RedisServer.php';

$servers = [new RedisServer(), new RedisServer(), new RedisServer(), new RedisServer()];
$urls = var_export(array_column($servers, 'url'), true);
$script = Script::start(<<<PHP
    foreach ($urls as \$url) {
        array_map(fn (\$name) => Lock::redis(\$url, "\$name", 600)->acquire(), range(1, 10));
    }
    echo "held\\n";
    fgets(STDIN);
    PHP);
same('held', $script->line());
$silent = [$servers[0], $servers[1], $servers[3]];
array_map(fn ($redis) => $redis->process->signal(SIGSTOP), $silent);
between(4, 9.5, timed(fn () => same([null, '[0]'], [$script->tell(), $script->result()])));
array_map(fn ($redis) => $redis->process->signal(SIGCONT), $silent);
array_map(fn ($redis) => eventually(fn () => $redis->cli('KEYS', '*lease') === ''), $servers);

echo 'ok';
?>
--EXPECT--
ok
