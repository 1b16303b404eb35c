--TEST--
When jobs use up the descriptors, the loop still reports every one
--FILE--
<?php

require __DIR__ . '/../support/bootstrap.php';

$go = scratch('go');
like('*"No process could be started: Too many open files":*', $output = Script::start(<<<PHP
    posix_setrlimit(POSIX_RLIMIT_NOFILE, 40, 40);
    for (\$reasons = [], \$i = 0; \$i < 60; \$i++) {
        (new Job(fn () => eventually(fn () => file_exists('$go'))))->onFinish(function (\$result) use (&\$reasons) {
            \$reasons[] = \$result->reason ?? 'completed';
        })->start();
    }
    for (\$files = []; \$file = @fopen('/dev/null', 'r'); \$files[] = \$file);
    Timer::after(100, fn () => mkdir('$go'));
    Timer::loop();
    echo count(\$reasons), json_encode(array_count_values(\$reasons));
    \$files = [];
    PHP)->result());
like('60{*"completed":*}[0]', $output);

echo 'ok';
?>
--EXPECT--
ok
