--TEST--
A log that nobody reads does not hold up the script, and what it has no room for is counted
--FILE--
<?php

require __DIR__ . '/../support/bootstrap.php';

foreach (['', '/dev/stderr', 'php://stderr'] as $i => $log) {
    $done = scratch("done$i");
    $script = Script::start(<<<PHP
        ini_set('open_basedir', dirname('$done'));
        \$job = new Job(fn () => null, Lock::file('/' . str_repeat('x', 3000)));
        for (\$i = 0; \$i < 1000; \$i++) {
            \$job->start();
            Timer::loop();
        }
        touch('$done');
        fgets(STDIN);
        PHP, ["error_log=$log"]);
    eventually(fn () => file_exists($done), 60);
    for ($lines = 0; str_contains($line = $script->line(), 'mexti: a job under the lock'); $lines++);
    like(($log === '/dev/stderr' ? '[* UTC] ' : '') . 'mexti: ' . (1000 - $lines) . ' lines were dropped, *', $line);
    $script->tell();
    same('[0]', $script->result());
}

echo 'ok';
?>
--EXPECT--
ok
