--TEST--
Erase and adjust take O(log n) comparisons, and extraction about one a level
--FILE--
<?php

require __DIR__ . '/../support/bootstrap.php';

$heap = heap_of(...$nodes = Node::all(...range(1, 4096)));
Node::$hook = function () use (&$comparisons) {
    $comparisons++;
};
$nodes[3]->key = 9999;
foreach ([25 => $nodes[3]->adjust(...), 16 => $nodes[5]->erase(...), 15 => $heap->extract(...)] as $most => $change) {
    $comparisons = 0;
    $change();
    between(1, $most, $comparisons);
}

echo 'ok';
?>
--EXPECT--
ok
