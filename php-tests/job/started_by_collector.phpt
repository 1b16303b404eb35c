--TEST--
A job that a destructor starts during a collection collects cycles of its own
--FILE--
<?php

use mexti\Job;

require __DIR__ . '/../support/bootstrap.php';

$cycle = function ($payload) {
    $object = new stdClass();
    [$object->self, $object->payload] = [[$object], $payload];
    return WeakReference::create($object);
};
$task = function () use ($cycle, &$roots) {
    // These were waiting for the parent's collection.
    $roots = null;
    $weak = array_map($cycle, range(1, many(30_000)));
    (new Fiber(function () use ($cycle) {
        $cycle(new OnDestruct(fn () => print('own destructor, ')));
        gc_collect_cycles();
    }))->start();
    echo count(array_filter($weak, fn ($it) => $it->get())), ' left';
};
$collect = function () use ($cycle, $task, &$output, &$roots) {
    $cycle(new OnDestruct(function () use ($cycle, $task, &$output, &$roots) {
        $roots = array_map(fn ($weak) => $weak->get(), array_map($cycle, range(1, 100)));
        $output = (new Job($task, capture: true))->run()->output;
    }));
    $cycle(new OnDestruct(fn () => getmypid() === $GLOBALS['parent'] || print("the parent's destructor, ")));
    gc_collect_cycles();
};
$parent = getmypid();
foreach ([$collect, (new Fiber($collect))->start(...)] as $start) {
    $output = null;
    $start();
    same('own destructor, 0 left', $output);
}
collect_globals();

echo 'ok';
?>
--EXPECT--
ok
