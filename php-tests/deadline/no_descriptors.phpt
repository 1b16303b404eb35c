--TEST--
A script that has used up its descriptors still takes its processes along
--FILE--
<?php

require __DIR__ . '/../support/bootstrap.php';

$endings = [
    ['exec sleep 60', 'sleep(600);', '*Deadline of 2 seconds exceeded*[255]'],
    ['trap "" TERM; exec sleep 60', 'sleep(600);', '*Deadline of 2 seconds exceeded*[255]'],
    ['trap "" TERM; exec sleep 60', 'register_shutdown_function(fn () => sleep(600)); sleep(600);', '*killed after a grace*[137]'],
];
$start = fn ($command, $hang) => Script::start(<<<PHP
    Deadline::set(2, 0.3);
    \$child = proc_open('$command', [1 => ['null'], 2 => ['null']], \$pipes);
    echo proc_get_status(\$child)['pid'], "\\n";
    posix_setrlimit(POSIX_RLIMIT_NOFILE, 64, 64);
    for (\$files = []; \$file = @fopen('/dev/null', 'r'); \$files[] = \$file);
    $hang
    PHP);
$scripts = array_map(fn ($ending) => $start($ending[0], $ending[1]), $endings);
foreach ($scripts as $index => $script) {
    $pid = (int) $script->line();
    like($endings[$index][2], $script->result());
    eventually(fn () => !is_running($pid));
}

echo 'ok';
?>
--EXPECT--
ok
