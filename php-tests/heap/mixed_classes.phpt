--TEST--
Nodes of different classes share a heap, each with its own compare()
--FILE--
<?php

use mexti\MinHeapNode;

require __DIR__ . '/../support/bootstrap.php';

class Other extends Node
{
    public static $calls = 0;

    public function &compare(MinHeapNode $b): int
    {
        get_class($this) === self::class || fail('the wrong compare()');
        self::$calls++;
        $order = $this->key - $b->key;
        return $order;
    }
}

same(range(1, 8), drain(heap_of(...Node::all(7, 1, 5, 3), ...Other::all(2, 8, 4, 6))));
between(1, 40, Other::$calls);

echo 'ok';
?>
--EXPECT--
ok
