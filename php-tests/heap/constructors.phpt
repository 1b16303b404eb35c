--TEST--
Objects work without a constructor, or with it run twice
--FILE--
<?php

use mexti\{Cron, Job, JobStatus, KeyNode, Lock, MinHeap};

require __DIR__ . '/../support/bootstrap.php';

class Bare extends KeyNode
{
    public function __construct()
    {
    }
}

$heap = (new ReflectionClass(MinHeap::class))->newInstanceWithoutConstructor();
$heap->insert($bare = new Bare());
$heap->insert($twice = new KeyNode(5, new OnDestruct(function () use ($heap, &$seen) {
    $seen = $heap->top()->getValue();
})));
same([0, null], [$bare->getKey(), $bare->getValue()]);
$twice->__construct(-1, 'new');
same(['new', [-1, 0]], [$seen, drain($heap)]);

$cron = new Cron('@daily');
$cron->__construct('@hourly');
same('01:00', $cron->next(new DateTime('2027-01-01'))->format('H:i'));
$job = new Job(fn () => exit(1));
$job->__construct(fn () => null);
same(JobStatus::Completed, $job->run()->status);
foreach ([Cron::class, Lock::class, Job::class] as $class) {
    throws(ReflectionException::class, '*', (new ReflectionClass($class))->newInstanceWithoutConstructor(...));
}
throws(Error::class, 'Call to private mexti\Lock::__construct()*', fn () => new Lock());

echo 'ok';
?>
--EXPECT--
ok
