--TEST--
Subclasses written for the C extension load and work
--FILE--
<?php

use mexti\{MinHeap, MinHeapNode};

require __DIR__ . '/../support/bootstrap.php';

class Session extends MinHeapNode
{
    protected int $key;
    public $log = [];

    public function __construct($key)
    {
        $this->key = $key;
    }

    public function __set($name, $value)
    {
        $this->$name = $value;
        $this->adjust();
    }

    public function getKey()
    {
        return $this->key;
    }

    #[ReturnTypeWillChange]
    public function erase()
    {
        $this->log[] = 'erased';
        return parent::erase();
    }

    // Never negative, as in the C extension's own example.
    public function compare(MinHeapNode $b): int
    {
        return $this->key > $b->key ? 1 : 0;
    }
}

class Sessions extends MinHeap
{
    public function __construct(public $name)
    {
    }
}

$heap = new Sessions('all');
array_map($heap->insert(...), $nodes = array_map(fn ($key) => new Session($key), [5, 3, 8, 1, 9, 2]));
$nodes[4]->key = 0;
same([true, ['erased'], $heap], [$nodes[1]->erase(), $nodes[1]->log, $nodes[0]->getHeap()]);
same([0, 1, 2, 5, 8], drain($heap));

same(['adjust', 'compare', 'erase', 'getHeap', 'inHeap', 'isTop'], (function ($names) {
    sort($names);
    return $names;
})(get_class_methods(MinHeapNode::class)));
like("\nDeprecated: Return type of Old::top() should*\n1[0]", Script::run(
    'class Old extends MinHeap { function top() { return 1; } } echo (new Old())->top();'
));

echo 'ok';
?>
--EXPECT--
ok
