--TEST--
A restarted scheduler neither overlaps the job of a killed one, nor repeats its occurrence
--FILE--
<?php

use mexti\{Job, JobStatus, Lock};

require __DIR__ . '/../support/bootstrap.php';

[$path, $go] = [scratch('lock'), scratch('go')];
$scheduler = Script::start(<<<PHP
    \$task = fn () => [print(getmypid() . "\\n"), eventually(fn () => file_exists('$go'), 60)];
    (new Job(\$task, Lock::file('$path')))->start(new DateTime('2027-01-01 02:00'));
    Timer::loop();
    PHP);
$child = (int) $scheduler->line();
$scheduler->kill();

$run = fn ($time) => (new Job('time', Lock::file($path)))->run(new DateTime("2027-01-01 $time"));
like("The lock $path is held by process $child on *", $run('03:00')->reason);
touch($go);
eventually(fn () => !is_running($child));
like('The occurrence*', $run('02:00')->reason);
same(JobStatus::Completed, $run('03:00')->status);

// With no parent, the child still keeps to its timeout, and takes along what it spawned.
$scheduler = Script::start(<<<'PHP'
    (new Job(fn () => passthru('echo $$; exec sleep 600'), timeout: 1, grace: 0.1))->start();
    PHP);
$spawned = (int) $scheduler->line();
between(2, INF, $spawned);
eventually(fn () => !is_running($spawned));

echo 'ok';
?>
--EXPECT--
ok
