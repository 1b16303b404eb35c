--TEST--
A job tells how its task ended, with a reason that a person can act on
--INI--
display_errors=0
--FILE--
<?php

use mexti\{Job, JobStatus};

require __DIR__ . '/../support/bootstrap.php';

$cases = [
    [JobStatus::Completed, '', fn () => 'any result'],
    [JobStatus::Completed, '', fn () => exit(0)],
    [JobStatus::Failed, 'The task exited with status 3', fn () => exit(3)],
    [JobStatus::Failed, 'Uncaught DomainException: no mail in *statuses.php:*', fn () => throw new DomainException('no mail')],
    [JobStatus::Failed, 'Uncaught Exception: xxx*', fn () => throw new Exception(str_repeat('x', 200_000))],
    [JobStatus::Failed, 'Fatal error: broken in *statuses.php:*', fn () => trigger_error('broken', E_USER_ERROR)],
    [JobStatus::Failed, 'The task was ended by signal 15 (SIGTERM)', fn () => posix_kill(getmypid(), SIGTERM)],
    [JobStatus::Failed, 'The task was ended by signal 9 (SIGKILL)', fn () => posix_kill(getmypid(), SIGKILL)],
    [JobStatus::Failed, 'The task exited with status 4', fn () => register_shutdown_function(fn () => exit(4))],
    [JobStatus::Failed, 'Uncaught FiberError: *', fn () => Fiber::suspend()],
];
if (!UNDER_VALGRIND) {
    $cases[] = [JobStatus::Failed, 'Fatal error: Allowed memory size of*', fn () => str_repeat('x', 1 << 30)];
}
if (extension_loaded('pcntl')) {
    $cases[] = [JobStatus::Failed, 'The task exited with status 7', fn () => pcntl_exec('/bin/sh', ['-c', 'sleep 0.1; exit 7'])];
    $cases[] = [JobStatus::Completed, '', fn () => pcntl_fork() ? exit(pcntl_wait($s) ? pcntl_wexitstatus($s) - 5 : 1) : exit(5)];
}
foreach ($cases as [$status, $reason, $task]) {
    // In a fiber, which the child must not be able to leave.
    ($fiber = new Fiber((new Job($task, timeout: 600))->run(...)))->start();
    $result = $fiber->getReturn();
    like($reason, $result->reason);
    same([$status, $reason === ''], [$result->status, $result->reason === null]);
}

between(0.2, 30, (new Job(fn () => pause(0.2)))->run()->seconds);
throws(Error::class, 'Cannot modify*readonly property*', fn () => $result->seconds = 0);
throws(ValueError::class, '*#3 ($timeout) must be greater than 0', fn () => new Job('time', timeout: 0));
throws(ValueError::class, '*#4 ($grace) must be between*', fn () => new Job('time', grace: -1));
throws(TypeError::class, '*#2 ($lock) must be of type ?mexti\Lock, string given', fn () => new Job('time', 'x.lock'));

echo 'ok';
?>
--EXPECT--
ok
