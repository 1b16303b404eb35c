--TEST--
A keeper's command line says what it is, and the task's stays the script's
--FILE--
<?php

require __DIR__ . '/../support/bootstrap.php';

same('["mexti-keeper",true][0]', Script::start(<<<'PHP'
    $title = fn ($pid) => rtrim(file_get_contents("/proc/$pid/cmdline"), "\0");
    $script = getmypid();
    (new Job(fn () => print(json_encode([$title(posix_getppid()), $title('self') === $title($script)]))))->run();
    PHP)->result());

echo 'ok';
?>
--EXPECT--
ok
