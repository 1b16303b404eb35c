--TEST--
A compare() that answers at random loses no node
--FILE--
<?php

use mexti\MinHeapNode;

require __DIR__ . '/../support/bootstrap.php';

class Coin extends Node
{
    public function compare(MinHeapNode $b): int
    {
        return mt_rand(-1, 1);
    }
}

mt_srand(3);
$heap = heap_of(...$nodes = Coin::all(...range(0, 499)));
array_map($heap->adjust(...), $nodes);
array_map($heap->erase(...), array_slice($nodes, 250));
$keys = drain($heap);
sort($keys);
same(range(0, 249), $keys);

echo 'ok';
?>
--EXPECT--
ok
