--TEST--
A result gives the exit code, the trace, why a run was skipped, its occurrence and its start
--FILE--
<?php

use mexti\{Job, JobStatus, Lock, SkipReason, Timer};

require __DIR__ . '/../support/bootstrap.php';

date_default_timezone_set('Asia/Tokyo');
$before = microtime(true);
$result = (new Job(fn () => exit(3)))->run();
same([3, null, null, null], [$result->exitCode, $result->trace, $result->skipReason, $result->occurrence]);
between($before - 0.001, microtime(true), (float) $result->startedAt->format('U.u'));
same([DateTimeImmutable::class, 'Asia/Tokyo'], [$result->startedAt::class, $result->startedAt->format('e')]);

$exception = new RuntimeException('outer', 0, new DomainException('inner'));
$result = (new Job(fn () => throw $exception))->run();
same([255, (string) $exception], [$result->exitCode, $result->trace]);

$at = new DateTime('2027-03-01 02:30:00.25 Europe/Berlin');
$show = fn ($date) => $date instanceof DateTimeImmutable ? $date->format('Y-m-d H:i:s.v e') : 'none';
$job = new Job(fn () => print($show(Job::occurrence())), $lock = Lock::file(scratch('lock')), capture: true);
$result = $job->run($at);
same(array_fill(0, 2, '2027-03-01 02:30:00.250 Europe/Berlin'), [$result->output, $show($result->occurrence)]);
same(['none', null], [$job->run()->output, Job::occurrence()]);

$skipped = fn ($result) => [$result->status, $result->skipReason, $result->exitCode, $result->occurrence == $at];
same([JobStatus::Skipped, SkipReason::AlreadyStarted, null, true], $skipped($job->run($at)));
$lock->acquire();
same([JobStatus::Skipped, SkipReason::Locked, null, true], $skipped($job->run($at)));
($slow = new Job(fn () => eventually(fn () => file_exists(scratch('go')))))->start();
same([JobStatus::Skipped, SkipReason::StillRunning, null, true], $skipped($slow->run($at)));
touch(scratch('go'));
Timer::loop();

echo 'ok';
?>
--EXPECT--
ok
