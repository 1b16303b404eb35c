--TEST--
A cloned node is in no heap, and a heap can't be cloned
--FILE--
<?php

use mexti\KeyNode;

require __DIR__ . '/../support/bootstrap.php';

class Tagged extends KeyNode
{
    public $copies = 0;

    public function __clone()
    {
        $this->copies++;
    }
}

$heaps = [heap_of($keyed = new Tagged(1.5, ['v'])), heap_of($node = new Node(3))];
[$a, $b] = [clone $keyed, clone $node];
same([1.5, ['v'], 1, false, 3, false], [$a->getKey(), $a->getValue(), $a->copies, $a->inHeap(), $b->key, $b->inHeap()]);
same([2, 2], [$heaps[0]->insert($a), $heaps[1]->insert($b)]);
throws(Error::class, 'Trying to clone an uncloneable object of class mexti\MinHeap', fn () => clone $heaps[0]);

echo 'ok';
?>
--EXPECT--
ok
