--TEST--
Cycles through heaps, nodes and jobs are collected
--FILE--
<?php

use mexti\{Job, KeyNode, MinHeap, MinHeapNode};

require __DIR__ . '/../support/bootstrap.php';

// Dynamic properties are left undeclared, since a class that allows them is always walked.
error_reporting(E_ALL & ~E_DEPRECATED);

class Scalar extends MinHeapNode
{
    public int $key = 0;
    private int $hidden = 0;

    public function compare(MinHeapNode $b): int
    {
        return 0;
    }
}

class Heir extends Scalar
{
}

class Owner extends MinHeap
{
    public $self;
}

function with_node($node, $link)
{
    $link($node, $heap = heap_of($node));
    return $heap;
}

$cycles = [
    'a property' => fn () => with_node(new Node(), fn ($node, $heap) => $node->payload = $heap),
    'a value' => fn () => with_node(new KeyNode(), fn ($node, $heap) => $node->__construct(0, [$heap])),
    'a dynamic property' => fn () => with_node(new KeyNode(), fn ($node, $heap) => $node->heap = $heap),
    'a dynamic array' => fn () => with_node(new Scalar(), fn ($node, $heap) => $node->heaps[] = $heap),
    'a hidden name' => fn () => [$node = new Heir(), $node->hidden = $node][0],
    'a node alone' => fn () => [$node = new Scalar(), $node->self = $node][0],
    'a heap alone' => fn () => [$heap = new Owner(), $heap->self = $heap][0],
    'a clone' => fn () => [$node = clone new KeyNode(0, $box = new stdClass()), $box->node = $node][0],
    'unserialized' => fn () => unserialize(serialize(with_node(new Scalar(), fn ($node, $heap) => $node->in = $heap))),
    'a job' => function () {
        $box = new stdClass();
        return $box->job = (new Job(fn () => $box))->onFinish(fn () => $box);
    },
];
foreach ($cycles as $name => $make) {
    // More than once, since the engine caches how a line of code writes a property.
    for ($i = 0; $i < 3; $i++) {
        $object = $make();
        $weak = WeakReference::create($object);
        gc_collect_cycles();
        $object = null;
        $weak->get() || fail("$name is no cycle");
        gc_collect_cycles();
        $weak->get() && fail("$name is not collected");
    }
}

foreach ([Node::class, KeyNode::class] as $class) {
    $heap = heap_of($node = new $class());
    $node->__construct(0, $node);
    [$weak, $node] = [WeakReference::create($node), null];
    gc_collect_cycles();
    $heap->erase($heap->top());
    gc_collect_cycles();
    same(null, $weak->get());
}

echo 'ok';
?>
--EXPECT--
ok
