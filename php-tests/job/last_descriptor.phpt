--TEST--
However few descriptors are left, a job either does not start or is killed at its timeout, with its processes
--FILE--
<?php

require __DIR__ . '/../support/bootstrap.php';

$start = fn ($free, $lock) => Script::start(<<<PHP
    \$job = new Job(new mexti\Command('trap "" TERM; exec sleep 60'), $lock, timeout: 0.3, grace: 0.1);
    posix_setrlimit(POSIX_RLIMIT_NOFILE, 200, 200);
    // A job refuses to start if its first descriptors are near the limit, so the lowest are freed.
    for (\$files = []; \$file = @fopen('/dev/null', 'r'); \$files[] = \$file);
    array_splice(\$files, 0, $free);
    \$result = \$job->run();
    \$files = [];
    echo \$result->status->name, ': ', \$result->reason;
    PHP);
$endings = [];
foreach (range(2, 14) as $free) {
    $scripts = [$start($free, 'null'), $start($free, 'Lock::file(' . var_export(scratch('lock'), true) . ')')];
    foreach ($scripts as $script) {
        eventually(fn () => !is_running($script->pid));
        $endings[] = $ending = $script->result();
        str_starts_with($ending, 'TimedOut') || like('*Too many open files*[0]', $ending);
    }
}
like('*Too many open files*', $endings[0]);
like('TimedOut: *[0]', end($endings));

echo 'ok';
?>
--EXPECT--
ok
