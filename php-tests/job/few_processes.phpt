--TEST--
Under a limit on processes, runs wait until there is room for them and for what their shells start
--SKIPIF--
<?php posix_geteuid() === 0 || exit('skip not run, since it needs root');
--FILE--
<?php

use mexti\Scheduler;

require __DIR__ . '/../support/scheduler.php';

// The limit does not hold for root, and counts all processes of a user.
$user = 50_000 + getmypid() % 10_000;
$worker = process('sqlite::memory:', "\$user = $user;" . <<<'PHP'
    chdir('/');
    posix_setuid($user);
    posix_setrlimit(POSIX_RLIMIT_NPROC, 60, 60);
    $scheduler->atMany('a', array_fill(1, 50, 0));
    $ends = [];
    $scheduler->task('a', new Command('sleep 0.5; true'), [], concurrency: 50)->onFinish(function ($run, $result) use ($scheduler, &$ends) {
        array_push($ends, $result->reason ?? 'well') === 50 && $scheduler->stop();
    })->run();
    echo json_encode([array_count_values($ends), file_get_contents('/proc/thread-self/children')]);
    PHP);
like("mexti: the task a has to wait. No process could be started: *\n" . '[{"well":50},""][0]', $worker->result());

echo 'ok';
?>
--EXPECT--
ok
