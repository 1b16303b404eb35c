--TEST--
Several threads of one PHP use heaps, timers and locks at once
--FILE--
<?php

require __DIR__ . '/../support/bootstrap.php';
require __DIR__ . '/../support/RedisServer.php';

$redis = new RedisServer();
[$program, $library] = [scratch('threads'), PHP_PREFIX . '/lib'];
$includes = explode(' ', exec(PHP_BINDIR . '/php-config --includes'));
$compile = ['cc', '-D_GNU_SOURCE', '-o', $program, __DIR__ . '/threads.c', ...$includes, "-L$library", "-Wl,-rpath,$library", '-lphp'];
same('[0]', (new Script($compile))->result());

$threads = new Script([$program, __DIR__ . '/request.php', '6', '20'], ['FOLDER' => scratch(''), 'REDIS_URL' => $redis->url]);
same(str_repeat('.', 120) . '[0]', $threads->result());
same(['120', '120'], [file_get_contents(scratch('file')), file_get_contents(scratch('redis'))]);

echo 'ok';
?>
--EXPECT--
ok
