<?php

/** For tests of the heap's answering for a simple compare() without calling it. */

use mexti\MinHeap;

require __DIR__ . '/bootstrap.php';

/** A new class with the properties $x, $y and $z, and this body for its compare(). */
function class_with($body, $strict = false)
{
    static $count = 0;
    $class = 'Generated' . ++$count;
    // In a file, since opcache does not optimize what eval() compiles.
    $declare = 'declare(strict_types=' . (int) $strict . ');';
    file_put_contents($file = scratch("$class.php"), "<?php $declare class $class extends mexti\\MinHeapNode {
        public function __construct(public \$x = 0, public \$y = 0, public \$z = 0) {}
        public function compare(mexti\\MinHeapNode \$b): int { $body }
    }");
    require $file;
    return $class;
}

/** From the end, so with no comparison. clear() would make the heap forget its shortcut. */
function remove_all(MinHeap $heap)
{
    while ($heap->at(count($heap) - 1)?->erase());
}

/** An empty heap that has compared enough nodes of this class to have looked for a shortcut. */
function warm_heap($class)
{
    $heap = new MinHeap();
    for ($i = 0; $i < 140; $i++) {
        outcome(fn () => [$heap->insert(new $class()), $heap->insert(new $class())]);
        remove_all($heap);
    }
    return $heap;
}

/** What an action returns or throws, and the warnings on the way. */
function outcome($action)
{
    $events = [];
    set_error_handler(function ($level, $message) use (&$events) {
        $events[] = $message;
    });
    try {
        $events[] = $action();
    } catch (Throwable $e) {
        $events[] = $e->getMessage();
    }
    restore_error_handler();
    return $events;
}

/** Inserting $b beside $a asks $a->compare($b), and must go just as that call does. */
function agrees_with_call(MinHeap $heap, $a, $b, $label)
{
    $heap->insert($a);
    $expected = outcome(fn () => $a->compare($b) > 0);
    $actual = outcome(fn () => $heap->insert($b) && $b->isTop());
    $expected === $actual || fail("$label\n" . var_export([$a, $b, $expected, $actual], true));
    remove_all($heap);
}

/** A call shows in the cycle collector, which takes note of the argument, if that has an untyped property. */
function is_called(MinHeap $heap, $a, $b)
{
    gc_collect_cycles();
    $heap->insert($a);
    $roots = gc_status()['roots'];
    $heap->insert($b);
    $called = gc_status()['roots'] > $roots;
    remove_all($heap);
    return $called;
}
